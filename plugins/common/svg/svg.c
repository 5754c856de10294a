#include "plugins/common/svg/svg.h"

#include "plugins/common/xml/escape.h"
#include "support/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double DEFAULT_SIZE = 12;

static void append_length(GString *out, double value)
{
    int64_t tenths = llround(CLAMP(value, -1e9, 1e9) * 10);
    if (tenths < 0)
        g_string_append_c(out, '-');
    number_append_integer(out, llabs(tenths) / 10);
    if (tenths % 10 != 0) {
        g_string_append_c(out, '.');
        g_string_append_c(out, '0' + llabs(tenths) % 10);
    }
}

void svg_attribute(GString *out, const char *name, double value)
{
    g_string_append_printf(out, " %s=\"", name);
    append_length(out, value);
    g_string_append_c(out, '"');
}

void svg_step(GString *out, char command, double x, double y)
{
    g_string_append_c(out, command);
    append_length(out, x);
    g_string_append_c(out, ' ');
    append_length(out, y);
}

void svg_begin(GString *out, double width, double height, const char *title)
{
    g_string_append(out, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    svg_attribute(out, "width", ceil(width));
    svg_attribute(out, "height", ceil(height));
    g_string_append_printf(out, " viewBox=\"0 0 %.0f %.0f\" role=\"img\" aria-label=\"",
                           ceil(width), ceil(height));
    xml_append_text(out, title ? title : "");
    g_string_append(out, "\" font-family=\"Helvetica, Arial, sans-serif\">\n"
                         "<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n");
}

void svg_end(GString *out)
{
    g_string_append(out, "</svg>\n");
}

void svg_tooltip(GString *out, const char *text)
{
    g_string_append(out, "<title>");
    xml_append_text(out, text);
    g_string_append(out, "</title>");
}

void svg_close(GString *out, const char *element, const char *tooltip)
{
    if (!tooltip) {
        g_string_append(out, "/>\n");
        return;
    }
    g_string_append_c(out, '>');
    svg_tooltip(out, tooltip);
    g_string_append_printf(out, "</%s>\n", element);
}

void svg_line(GString *out, double x1, double y1, double x2, double y2, const char *color)
{
    g_string_append(out, "<path d=\"");
    svg_step(out, 'M', x1, y1);
    svg_step(out, 'L', x2, y2);
    g_string_append_printf(out, "\" stroke=\"%s\"/>\n", color);
}

void svg_rect(GString *out, SvgBox box, const char *color, const char *tooltip)
{
    g_string_append(out, "<rect");
    svg_attribute(out, "x", box.x);
    svg_attribute(out, "y", box.y);
    svg_attribute(out, "width", box.width);
    svg_attribute(out, "height", box.height);
    g_string_append_printf(out, " fill=\"%s\"", color);
    svg_close(out, "rect", tooltip);
}

/* As a share of the font's size. */
static double character_width(const char *at)
{
    gunichar c = g_utf8_get_char(at);
    if (c >= 128)
        return g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 1.05 : 0.68;
    if (strchr(" !'(),-./:;I[]fijlrt|", (int)c))
        return 0.36;
    if (strchr("%@MWmw", (int)c))
        return 0.96;
    return g_ascii_isupper(c) ? 0.74 : 0.6;
}

double svg_text_width(const char *text, double size)
{
    double width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += character_width(at);
    return width * size;
}

/* Keeps both ends, since long names often differ only in their last words. */
static char *shorten(const char *text, double room)
{
    const char *head_end = text;
    const char *tail = text + strlen(text);
    double left = room - 1;
    for (; head_end < tail && left > room * 0.4; head_end = g_utf8_next_char(head_end))
        left -= character_width(head_end);
    while (head_end < tail && (left -= character_width(g_utf8_prev_char(tail))) > 0)
        tail = g_utf8_prev_char(tail);
    return g_strdup_printf("%.*s…%s", (int)(head_end - text), text, tail);
}

static void append_text(GString *out, double x, double y, const char *text, const SvgFont *font,
                        const char *paint)
{
    static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    g_string_append(out, "<text");
    svg_attribute(out, "x", x);
    svg_attribute(out, "y", y + 0.35 * font->size); /* few renderers know dominant-baseline */
    svg_attribute(out, "font-size", font->size);
    if (font->angle != 0) {
        g_string_append(out, " transform=\"rotate(");
        append_length(out, font->angle);
        svg_step(out, ' ', x, y);
        g_string_append(out, ")\"");
    }
    g_string_append_printf(out, "%s%s %s>", anchors[font->anchor],
                           font->bold ? " font-weight=\"bold\"" : "", paint);
    xml_append_text(out, text);
    g_string_append(out, "</text>\n");
}

void svg_text(GString *out, double x, double y, const char *text, SvgFont font)
{
    font.size = font.size > 0 ? font.size : DEFAULT_SIZE;
    double room = font.max_width / font.size / (font.bold ? 1.06 : 1);
    g_autofree char *shortened =
        room > 0 && svg_text_width(text, 1) > room + 0.01 ? shorten(text, room) : NULL;
    if (shortened) {
        g_string_append(out, "<g>");
        svg_tooltip(out, text);
        text = shortened;
    }
    if (font.halo)
        append_text(out, x, y, text, &font,
                    "fill=\"#ffffff\" stroke=\"#ffffff\" stroke-width=\"3.5\" "
                    "stroke-linejoin=\"round\" aria-hidden=\"true\"");
    g_autofree char *paint = g_strdup_printf("fill=\"%s\"", font.color ? font.color : SVG_INK);
    append_text(out, x, y, text, &font, paint);
    if (shortened)
        g_string_append(out, "</g>\n");
}
