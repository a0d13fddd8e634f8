/* keel's linker script for @TARGET@. To edit it, keep a copy and link with
 * `keel-config @TARGET@ --use-script=FILE`. */

__keel_layout = 2;

MEMORY
{
@MEMORY@
}

/* Sections that hold no bytes are in no segment, so that a loader leaves their RAM alone. */
PHDRS
{
    flash PT_LOAD FLAGS(5);
@SEGMENTS@
    ram PT_LOAD FLAGS(6);
    tail PT_LOAD FLAGS(4);
    tls PT_TLS FLAGS(4);
}

ENTRY(Reset_Handler)

@SETTINGS@

/* A start-up file in CMSIS's style gives each handler a name that keel knows. TI's does not. */
__keel_checked = ASSERT(!DEFINED(g_pfnVectors) || DEFINED(NMI_Handler),
    "keel: the program has a vector table of its own, g_pfnVectors: remove it and give the handlers the names that keel-config --script lists, or use --no-startup");

/* EXTERN fetches a handler from a library. PROVIDE applies only if none was found. */
@HANDLERS@

SECTIONS
{
    /* A vendor's start-up file brings a table of its own. */
    /DISCARD/ : { *(.isr_vector) }

@BOOT_AHEAD@
    .isr_vector :
    {
        __keel_vectors = .;
@VECTORS@
    } >FLASH :flash

    /* Vendors' system files point VTOR at these. */
    __Vectors = __keel_vectors;
    __isr_vector = __keel_vectors;
    g_pfnVectors = __keel_vectors;

    /* The Pico SDK copies the table, and replaces only the entries that it knows to be defaults. */
    PROVIDE(__vectors = __keel_vectors);
    PROVIDE(__vectors_end = __keel_vectors + SIZEOF(.isr_vector));
    PROVIDE(__unhandled_user_irq = __keel_unhandled);
    PROVIDE(__default_isrs_start = ADDR(.text));
    PROVIDE(__default_isrs_end = MAX(ABSOLUTE(__keel_unhandled), ABSOLUTE(__keel_fault)) + 2);

    /* The program's words for a bootloader. */
    .image_info : { KEEP(*(.image_info)) } >FLASH :flash
@BOOT_WORDS@

    .text :
    {
        /* Outside the bounds, so that a search of the stack passes over the panic's own calls. */
        *(.text.__keel_unhandled .text.__keel_capture_fault .keel.panic .keel.panic.*)
        __text_start = .;
        *(SORT_BY_NAME(.keel.reset.*))
        /* Sorting saves padding, but ld takes quadratic time over it. */
        *libkeel*.a:*(SORT_BY_ALIGNMENT(.text*))
@LIBRARY_CODE@
        *(.text*)
        *(.glue_7 .glue_7t .v4_bx)
        __text_end = .;
    } >FLASH :flash
    __text_size = SIZEOF(.text);

    .rodata :
    {
        *(.rodata*)
    } >FLASH :flash

    /* The sanitizers' tables are marked writable, but keel never writes them. */
    .keel.globals : { *(.data..LASAN[0-9]*) } >FLASH :flash
    .keel.places : { *(.data..LASANLOC* .data..Lubsan_*) } >FLASH :flash

    /* ld would put a note that has no place here ahead of the vector table. */
    .note.gnu.build-id : { KEEP(*(.note.gnu.build-id)) } >FLASH :flash
    __keel_build_note = ADDR(.note.gnu.build-id);
    .notes : { INPUT_SECTION_FLAGS(SHF_ALLOC) *(.note*) } >FLASH :flash

    .ARM.extab : { *(.ARM.extab*) } >FLASH :flash

    .ARM.exidx :
    {
        PROVIDE(__exidx_start = .);
        *(.ARM.exidx*)
        PROVIDE(__exidx_end = .);
    } >FLASH :flash

    .init_array : ALIGN(4)
    {
        __preinit_array_start = .;
        KEEP(*(SORT_BY_NAME(.preinit_array.*)))
        KEEP(*(.preinit_array))
        __preinit_array_end = .;
        __init_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) SORT_BY_INIT_PRIORITY(.ctors.*)))
        KEEP(*(.init_array .ctors))
        __init_array_end = .;
    } >FLASH :flash

    .fini_array :
    {
        __fini_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) SORT_BY_INIT_PRIORITY(.dtors.*)))
        KEEP(*(.fini_array .dtors))
        __fini_array_end = .;
    } >FLASH :flash

    /* Only position-independent objects need this. Nothing moves, so it never changes. */
    .got : { *(.got .got.plt .igot.plt) } >FLASH :flash
@BANKS@

    .keel.data_load : { . = ALIGN(4); __data_load = ABSOLUTE(.); } >FLASH :NONE

    /* Without a bank to go to, these would be reset with .data at every start. */
    .keel.unkept (NOLOAD) : { *(.backup .backup.* .eeprom .eeprom.*) } >RAM :NONE

    /* The stack is below everything else, so that an overflow leaves RAM and harms nothing. */
    .stack (NOLOAD) : ALIGN(8)
    {
        __stack_bottom = .;
        . += __stack_size;
        __stack_top = .;
@MODE_STACKS@
        __keel_stacks_end = .;
    } >RAM :NONE

    /* Where a panic moves SP if the stack is ruined or nearly full. */
    __keel_panic_sp = MIN(__stack_bottom + 640, __stack_top);

@NOINIT@

    /* The Pico SDK points VTOR at this, and leaves its alignment to the script. */
    .ram_vector_table (NOLOAD) : ALIGN(512) { *(.ram_vector_table) } >RAM :NONE

    /* Start-up clears everything up to __bss_end, and copies everything up to __data_end. A
     * writable section whose name is a C identifier needs an output section of its own, so that it
     * gets its __start_ and __stop_ symbols, and the linker puts that after .bss or .data. */
    .bss (NOLOAD) : ALIGN(4)
    {
        __bss_start = .;
@MESSAGE_ROOM@
        *(.bss .bss.* COMMON)
        *(.*_bss .*_bss.*) /* for a bank that the target lacks */
    } >RAM :NONE
    .keel.bss_end (NOLOAD) : { . = ALIGN(4); __bss_end = ABSOLUTE(.); } >RAM :NONE

    /* Such a section keeps its distance from its image in flash only under AT(), and only if that
     * distance is a multiple of its alignment. */
    __keel_data_align = 32;
    __keel_gap = (__data_load - __bss_end) & (__keel_data_align - 1);
    .keel.gap (NOLOAD) : { . += __keel_gap; __data_start = ABSOLUTE(.); } >RAM :NONE
    .ramfunc : AT(__data_load + ADDR(.ramfunc) - __data_start)
    {
        __ramfunc_start = .;
        *(.ramfunc* .RamFunc* RamFunction CodeQuickAccess .TI.ramfunc .ramtext* .ramcode*)
        *(.ram_func* .ram_text* .ram_code* .code_ram* .code_in_ram* .fastrun* .fast .fast.*)
        *(.fastcode* .fast_code* .time_critical* .scratch_x.* .scratch_y.* .after_data.*)
        *(.itcm .itcm.* .itcm_text* .itcmram* .ccm_text*) /* for a bank that the target lacks */
        __ramfunc_end = .;
    } >RAM :ram
    .data : AT(__data_load + ADDR(.data) - __data_start)
    {
        INPUT_SECTION_FLAGS(SHF_WRITE) *(vtable) /* TivaWare's, aligned too far to be left out */
        *(.data .data.*)
        INPUT_SECTION_FLAGS(SHF_ALLOC & SHF_WRITE & !SHF_TLS) *(*.*)
        . = ALIGN(4);
    } >RAM :ram
    .keel.data_end (NOLOAD) : ALIGN(4) { . = ALIGN(4); __data_end = ABSOLUTE(.); } >RAM :NONE

    /* This word follows the variables' values in flash, and so makes the linker count them. lld
     * would not align .tdata for .tbss, and would then get the variables' offsets wrong. */
    .keel.end __data_load + __data_end - __data_start :
    {
        LONG(0)
        . = ALIGN(MAX(4, ALIGNOF(.tbss)));
    } >FLASH :tail

    /* Each thread's block starts as a copy of this. */
    .tdata : ALIGN(4) { *(.tdata .tdata.*) . = ALIGN(. != 0 ? 4 : 1); } >FLASH :tail :tls
    .tbss : { *(.tbss .tbss.* .tcommon) } >FLASH :tls
    __image_start = ORIGIN(FLASH);
    __image_end = SIZEOF(.tdata) ? ADDR(.tdata) + SIZEOF(.tdata) : ADDR(.keel.end) + SIZEOF(.keel.end);
    __image_size = ABSOLUTE(__image_end) - __image_start;
    __tls_image = SIZEOF(.tdata) ? ADDR(.tdata) : ADDR(.tbss);
    __tls_data_size = SIZEOF(.tdata);
    __tls_size = SIZEOF(.tbss) ? ADDR(.tbss) + SIZEOF(.tbss) - __tls_image : SIZEOF(.tdata);
    __tls_align = MAX(ALIGNOF(.tdata), ALIGNOF(.tbss));

    .keel.tls (NOLOAD) : ALIGN(4)
    {
        . = ALIGN(__tls_align);
        __tls_block = .;
        . = ALIGN(. + __tls_size, 4);
        __tls_block_end = .;
    } >RAM :NONE
    __tls_pointer = __tls_block - MAX(8, __tls_align);

    _end = ALIGN(__tls_block_end, 8);
@RAM_END@
    PROVIDE(end = _end);
    PROVIDE(__flash_binary_end = __image_end);
    PROVIDE(_estack = __stack_top);

    /* If no section with contents came after .data, lld would put its followers here instead. */
    .comment 0 : { *(.comment) }
}

ASSERT(LOADADDR(.keel.data_end) == ADDR(.keel.end) || LOADADDR(.keel.data_end) == __data_end,
       "a writable section is aligned to more than __keel_data_align: put a '.' in its name, or raise that in a copy of this script")
ASSERT(SIZEOF(.keel.unkept) == 0,
       "the target has no memory for .backup or .eeprom; keel-config --describe lists its banks")
@CHECKS@
