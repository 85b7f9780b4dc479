#include <assert.h>
#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "codec.h"

enum { MOST = 1 << 15, ROUNDS = 21 };

// Like curl's, these return a new string.
typedef char *convert(const char *src, size_t len);

static char *our_encode(const char *src, size_t len) {
    char *dst = malloc(3 * len + 1);
    dst[rfc3986_encode(dst, 3 * len, src, len)] = 0;
    return dst;
}

static char *our_decode(const char *src, size_t len) {
    char *dst = malloc(len + 1);
    dst[rfc3986_decode(dst, len, src, len, NULL)] = 0;
    return dst;
}

static char *curl_encode(const char *src, size_t len) { return curl_easy_escape(NULL, src, (int)len); }
static char *curl_decode(const char *src, size_t len) { return curl_easy_unescape(NULL, src, (int)len, NULL); }

static char *our_refusal(const char *src, size_t len) {
    char *dst = malloc(len + 1);
    if (rfc3986_decode(dst, len, src, len, NULL) != (size_t)-1) abort();
    return dst;
}

static char *plain[MOST], *encoded[MOST], *faulty[MOST];
static size_t count;

static double seconds(convert *volatile f, char **inputs) {
    clock_t start = clock();
    for (size_t i = 0; i < count; i++) free(f(inputs[i], strlen(inputs[i])));
    return (double)(clock() - start);
}

static int order(const void *a, const void *b) { return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b); }

static double ratio(convert *ours, char **our_inputs, convert *peer, char **peer_inputs) {
    double ratios[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) ratios[i] = seconds(peer, peer_inputs) / seconds(ours, our_inputs);
    qsort(ratios, ROUNDS, sizeof *ratios, order);
    return ratios[ROUNDS / 2];
}

int main(void) {
    static char line[1 << 16];
    for (; count < MOST && fgets(line, sizeof line, stdin); count++) {
        size_t len = strcspn(line, "\n");
        char *s = plain[count] = strndup(line, len), *e = encoded[count] = our_encode(s, len);
        assert(!strcmp(e, curl_encode(s, len)) && !strcmp(s, our_decode(e, strlen(e))) && !strcmp(s, curl_decode(e, strlen(e))));
        faulty[count] = strcat(strcpy(malloc(strlen(e) + 2), e), "%");
    }
    printf("%f ", ratio(our_encode, plain, curl_encode, plain));
    printf("%f ", ratio(our_decode, encoded, curl_decode, encoded));
    printf("%f\n", ratio(our_decode, encoded, our_refusal, faulty));
}
