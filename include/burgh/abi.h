/* The binary contract between the host and a plugin. Plugins include plugin.h, which wraps it.
 *
 * Every struct here starts with its own size and only ever grows at the end, and lists hold
 * pointers and end with NULL. A host loads a plugin of its own major version and an equal or
 * older minor one. All strings are UTF-8. */
#ifndef BURGH_ABI_H
#define BURGH_ABI_H

#include "buffer.h"

#ifdef __cplusplus
extern "C" {
#endif

#define BURGH_ABI_MAJOR 1
#define BURGH_ABI_MINOR 0

typedef struct BurghCall BurghCall;

/* ---- What a plugin declares. All of it is static and belongs to the plugin. ---- */

typedef struct BurghPort {
    size_t size;
    const char *name;
    const char *type; /* a buffer type; an input may take several ("table|points") or any ("*") */
    const char *help;
    bool optional; /* an input that may be left unwired, or an output that may be left out */
    bool list;     /* an input that takes several buffers */
} BurghPort;

typedef enum BurghParamType {
    BURGH_BOOLEAN = 1,
    BURGH_INTEGER = 2,
    BURGH_NUMBER = 3,
    BURGH_TEXT = 4,
    BURGH_INPUT_PATH = 5,  /* a file that the stage reads */
    BURGH_OUTPUT_PATH = 6, /* a file that it writes, inside the output folder */
    BURGH_STATE_PATH = 7,  /* a file that may be absent, and is replaced after a run succeeds */
} BurghParamType;

typedef struct BurghParam {
    size_t size;
    const char *name;
    BurghParamType type;
    const char *help;
    const char *fallback; /* the default, as a user would type it; NULL leaves it unset */
    const char *range;    /* for numbers, an interval such as "(0, 1]" or "[1, inf)"; or NULL */
    const char *choices;  /* for text, such as "single|average|ward"; or NULL */
    bool required;
} BurghParam;

typedef struct BurghStage {
    size_t size;
    const char *id;      /* "family.name" */
    const char *summary; /* one line */
    /* Does the work, on any thread, perhaps on several at once for different calls. It returns
     * false after it has said why. The same inputs, parameters and random streams must give the
     * same bytes, since results are cached. The C locale is in force. */
    bool (*run)(BurghCall *call);
    const BurghPort *const *inputs; /* each of these lists may be NULL */
    const BurghPort *const *outputs;
    const BurghParam *const *params;
} BurghStage;

typedef struct BurghPlugin {
    size_t size;
    uint32_t abi_major;
    uint32_t abi_minor;
    const BurghStage *const *stages;
} BurghPlugin;

/* The one symbol that a plugin exports. BURGH_PLUGIN() defines it. */
__attribute__((visibility("default"))) const BurghPlugin *burgh_plugin(void);

/* ---- What the host hands to a stage. The host owns it all, until `run` returns. ---- */

/* A parameter's value, already checked against its declaration. */
typedef struct BurghValue {
    size_t size;
    const char *text; /* any type as text, a path as messages should show it; NULL if unset */
    int64_t integer;  /* BURGH_INTEGER and BURGH_BOOLEAN */
    double number;    /* BURGH_NUMBER and BURGH_INTEGER */
    /* Input and state paths: the file's content, with a NUL after it. NULL if the parameter is
     * unset or the state file absent. */
    const char *bytes;
    int64_t length;
} BurghValue;

/* One buffer on an input port. */
typedef struct BurghInput {
    size_t size;
    const BurghBuffer *buffer; /* NULL only if `failure` is set */
    const char *label;         /* the label of its "each" entry, or else its stage's name */
    const char *failure;       /* why an "each" entry has no buffer, or NULL */
    double seconds;            /* an "each" entry's processor time, or else 0 */
} BurghInput;

/* An array for the host to add to an output. Its content comes from at most one of `strings`
 * and `source`; with neither it is zeroed, for the stage to fill. */
typedef struct BurghNewArray {
    size_t size;
    const char *name;
    BurghRole role;
    BurghKind kind;
    int64_t length;
    const char *const *strings; /* a NULL one is missing */
    int64_t string_count;
    const BurghArray *source;
    const int32_t *pick; /* row i is row pick[i] of the content, or missing if that is negative */
} BurghNewArray;

typedef enum BurghMessage {
    BURGH_MESSAGE_FAILURE = 1, /* why the stage fails; the first one is kept */
    BURGH_MESSAGE_NOTE = 2,    /* something that the user should know, such as a repair made */
    BURGH_MESSAGE_REPORT = 3,  /* a result for the user to read, in whole lines */
} BurghMessage;

typedef void (*BurghLoopBody)(void *data, int64_t begin, int64_t end);

/* A misuse, such as a name that the stage did not declare, fails the stage with a message. */
typedef struct BurghServices {
    size_t size;

    /* From any thread. */
    const BurghValue *(*param)(BurghCall *call, const char *name);
    const BurghInput *(*input)(BurghCall *call, const char *port, int64_t index); /* or NULL */
    uint64_t (*stream)(BurghCall *call, const char *key);
    void (*say)(BurghCall *call, BurghMessage message, const char *text);
    void (*progress)(BurghCall *call, double fraction);
    bool (*cancelled)(BurghCall *call);
    bool (*parallel_for)(BurghCall *call, int64_t count, int64_t chunk, BurghLoopBody body,
                         void *data);

    /* From the thread of `run` alone. */
    void (*open_output)(BurghCall *call, const char *port);
    void *(*add_array)(BurghCall *call, const char *port, const BurghNewArray *array);
    void (*set_missing)(BurghCall *call, const char *port, const void *values, int64_t row);
    void (*write)(BurghCall *call, const char *param, const void *bytes, size_t length);
} BurghServices;

/* One run of one stage. */
struct BurghCall {
    size_t size;
    const BurghServices *host;
};

#ifdef __cplusplus
}
#endif

#endif
