#include "review/svg.h"
#include "voice/picture.h"

#include <ctype.h>
#include <string.h>

static const char *const page_head =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Voice check</title>\n"
    "<style>\n"
    "body { font: 15px sans-serif; margin: 20px; }\n"
    "details { border-top: 1px solid #ccc; padding: 8px 0; overflow-x: auto; }\n"
    "summary { cursor: pointer; }\n"
    ".flag { color: #c00; margin: 4px 0 0 16px; }\n"
    "</style>\n";

static void write_address(const char *path, FILE *stream) {
    for (const unsigned char *at = (const unsigned char *)path; *at != '\0'; at++) {
        bool is_plain = (*at < 0x80 && isalnum(*at)) || strchr("/._-", *at) != NULL;
        fprintf(stream, is_plain ? "%c" : "%%%02X", *at);
    }
}

static void write_line(const rp_page_line *line, FILE *stream) {
    fprintf(stream, "<details%s><summary><b>", line->flag != NULL ? " open" : "");
    rp_svg_write_text(stream, line->title);
    fputs("</b> ", stream);
    rp_svg_write_text(stream, line->text != NULL ? line->text : "");
    if (line->flag != NULL) {
        fputs("<div class=\"flag\">", stream);
        rp_svg_write_text(stream, line->flag);
        fputs("</div>", stream);
    }
    fputs("</summary>", stream);
    if (line->picture_path != NULL) {
        fputs("<a href=\"", stream);
        write_address(line->picture_path, stream);
        fputs("\"><img loading=\"lazy\" alt=\"The line's sound and curves\" src=\"", stream);
        write_address(line->picture_path, stream);
        fputs("\"></a>", stream);
    }
    fputs("</details>\n", stream);
}

static void write_lines(const rp_page_line *lines, uint32_t count, bool are_flagged, FILE *stream) {
    for (uint32_t index = 0; index < count; index++) {
        if ((lines[index].flag != NULL) == are_flagged) {
            write_line(&lines[index], stream);
        }
    }
}

void rp_checker_page_write_html(const rp_page_line *lines, uint32_t count, FILE *stream) {
    uint32_t flagged = 0;
    for (uint32_t index = 0; index < count; index++) {
        flagged += lines[index].flag != NULL;
    }
    fprintf(stream, "%s<h1>Flagged or failed: %u of %u</h1>\n", page_head, flagged, count);
    write_lines(lines, count, true, stream);
    write_lines(lines, count, false, stream);
    fputs("</html>\n", stream);
}
