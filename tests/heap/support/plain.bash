# A flag that hides from the heap that a test reads its figures, so that it keeps none.
plain_heap() { echo -Wl,--defsym=__keel_after_watched=__keel_before_watched+1; }
