#include "check/report/report.h"

steps deepest_path(const struct function *function)
{
    steps path = {0};
    bool indirect = false;
    uint64_t shown = 0, total = function->depth->bytes;
    while (function) {
        const struct call *call = function->depth->deepest;
        /* Functions that tail-call each other share a depth, and any of them may make the call. */
        const struct function *caller = call ? call->caller : function;
        if (caller != function && function->kind != FUNCTION_CHOICE) {
            APPEND(path, (struct step){function, 0, indirect, false});
        }
        if (caller->kind != FUNCTION_CHOICE) {
            APPEND(path, (struct step){caller, call ? call->depth : caller->frame, indirect,
                                       caller->depth->recurses});
            shown += path.at[path.count - 1].bytes;
            indirect = false;
        }
        indirect |= call && call->indirect;
        function = call ? call->callee : NULL;
    }
    /* The further turns of limited recursion go to the first function that has a part in them. */
    for (size_t i = 0; i < path.count; i++) {
        path.at[i].recurses = total > shown && (path.at[i].recurses || i + 1 == path.count);
        path.at[i].bytes += path.at[i].recurses ? total - shown : 0;
        shown = path.at[i].recurses ? total : shown;
    }
    return path;
}
