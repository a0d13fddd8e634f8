runtime_folders += crt crt/console
