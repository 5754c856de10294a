/* Writing SVG. Lengths are pixels, and y grows downwards. The markup has no XML declaration, ids
 * or style sheets, so it can be a file of its own or stand many times inside an HTML page. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SVG_INK "#222222"
#define SVG_FAINT_INK "#666666"
#define SVG_GRID "#e3e3e3"

typedef struct {
    double x;
    double y;
    double width;
    double height;
} SvgBox;

typedef enum { SVG_START, SVG_MIDDLE, SVG_END } SvgAnchor;

/* Members left at 0 give plain dark text of 12 pixels. */
typedef struct {
    double size;
    SvgAnchor anchor;
    const char *color;
    bool bold;
    bool halo;        /* a white outline, for text on top of a drawing */
    double angle;     /* degrees clockwise about the anchor */
    double max_width; /* longer text loses its middle, and shows whole as a tooltip */
} SvgFont;

/* Opens a picture with a white background. `title` is its accessible name, and is not drawn. */
void svg_begin(GString *out, double width, double height, const char *title);
void svg_end(GString *out);

/* Appends ` name="value"`, to a tenth of a pixel. */
void svg_attribute(GString *out, const char *name, double value);

/* Appends a command and a point to a path's data, such as "M3 4.5". */
void svg_step(GString *out, char command, double x, double y);

/* Appends a <title>, which viewers show as the tooltip of the element around it. */
void svg_tooltip(GString *out, const char *text);

/* Ends an element whose start tag is still open. `tooltip` may be NULL. */
void svg_close(GString *out, const char *element, const char *tooltip);

void svg_line(GString *out, double x1, double y1, double x2, double y2, const char *color);

/* `tooltip` may be NULL. */
void svg_rect(GString *out, SvgBox box, const char *color, const char *tooltip);

/* Draws any user's text on one line, centred vertically on `y`. */
void svg_text(GString *out, double x, double y, const char *text, SvgFont font);

/* A slightly generous guess, since the viewer chooses the font. */
double svg_text_width(const char *text, double size);
