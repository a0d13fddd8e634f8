#include "host/response_file.h"

#include <ctype.h>
#include <string.h>

#include "host/text_file.h"

/* Unquotes the word at `*rest` in place, and moves past it. */
static const char *take_word(char **rest)
{
    char *start = *rest, *in = start, *out = start, quote = 0;
    for (; *in && (quote || !isspace((unsigned char)*in)); in++) {
        if (*in == '\\' && in[1]) {
            *out++ = *++in;
        } else if (quote ? *in == quote : *in == '\'' || *in == '"') {
            quote = (char)(quote ? 0 : *in);
        } else {
            *out++ = *in;
        }
    }
    *rest = in + (*in != '\0');
    *out = '\0';
    return start;
}

static void append(strings *words, const char *word, int depth)
{
    enum { DEEPEST = 16 };
    if (word[0] != '@' || !is_readable(word + 1)) {
        APPEND(*words, word);
        return;
    }
    if (depth > DEEPEST) {
        die("%s: response files name each other more than %d deep", word + 1, DEEPEST);
    }
    for (char *rest = read_text(word + 1); *(rest += strspn(rest, " \t\n\v\f\r"));) {
        append(words, take_word(&rest), depth + 1);
    }
}

void append_expanded(strings *words, const char *word)
{
    append(words, word, 0);
}
