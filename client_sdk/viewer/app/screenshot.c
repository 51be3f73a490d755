#include "app/screenshot.h"

#include "scene/say.h"

#include <errno.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 3 };

static bool report_unwritable(const char *path) {
    return rp_say_failure("cannot write the screenshot \"%s\": %s", path, strerror(errno));
}

bool rp_screenshot_check(const char *path) {
    FILE *created = fopen(path, "wbx");
    if (created != NULL) {
        fclose(created);
        remove(path);
        return true;
    }
    FILE *existing = errno == EEXIST ? fopen(path, "ab") : NULL;
    return (existing != NULL && fclose(existing) == 0) || report_unwritable(path);
}

static void write_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

static bool write_png(const char *path, rp_extent size, const unsigned char *pixels) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return false;
    }
    stbi_flip_vertically_on_write(1);
    bool is_written =
        stbi_write_png_to_func(write_bytes, file, size.width, size.height, CHANNELS, pixels, 0) &&
        !ferror(file);
    return fclose(file) == 0 && is_written;
}

bool rp_screenshot_save(const char *path, const rp_image *image) {
    unsigned char *pixels =
        calloc((size_t)image->size.width * CHANNELS, (size_t)image->size.height);
    if (pixels == NULL) {
        return report_unwritable(path);
    }
    rp_image_read(image, pixels);
    bool is_saved = write_png(path, image->size, pixels) || report_unwritable(path);
    free(pixels);
    return is_saved;
}
