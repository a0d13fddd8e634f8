runtime_folders += abi abi/arithmetic
