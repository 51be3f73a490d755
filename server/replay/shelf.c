#include "replay/shelf.h"

#include "replay/format.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void add_file(rp_shelf *shelf, const char *name, uint64_t size, struct timespec closed_at) {
    rp_shelved_file *file = RP_LIST_PUSH(shelf->files);
    *file = (rp_shelved_file){.size = size, .closed_at = closed_at};
    snprintf(file->name, sizeof file->name, "%s", name);
}

static int compare_ages(const void *first, const void *second) {
    const struct timespec *one = &((const rp_shelved_file *)first)->closed_at;
    const struct timespec *other = &((const rp_shelved_file *)second)->closed_at;
    if (one->tv_sec != other->tv_sec) {
        return one->tv_sec < other->tv_sec ? -1 : 1;
    }
    return (one->tv_nsec > other->tv_nsec) - (one->tv_nsec < other->tv_nsec);
}

static void count_files(rp_shelf *shelf, DIR *listing) {
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        const char *suffix = strrchr(entry->d_name, '.');
        struct stat status;
        if (suffix != NULL && strcmp(suffix, RP_REPLAY_SUFFIX) == 0 &&
            fstatat(shelf->folder, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(status.st_mode)) {
            add_file(shelf, entry->d_name, (uint64_t)status.st_size, status.st_mtim);
            shelf->used += (uint64_t)status.st_size;
        }
    }
    if (shelf->files.count > 0) {
        qsort(shelf->files.items, shelf->files.count, sizeof(rp_shelved_file), compare_ages);
    }
}

bool rp_shelf_open(rp_shelf *shelf, const char *path, uint64_t cap) {
    *shelf = (rp_shelf){.folder = -1, .cap = cap};
    if (mkdir(path, S_IRWXU | S_IRGRP | S_IXGRP) != 0 && errno != EEXIST) {
        return false;
    }
    DIR *listing = opendir(path);
    if (listing == NULL) {
        return false;
    }
    shelf->folder = fcntl(dirfd(listing), F_DUPFD_CLOEXEC, 0);
    count_files(shelf, listing);
    closedir(listing);
    return shelf->folder >= 0;
}

void rp_shelf_close(rp_shelf *shelf) {
    if (shelf->folder >= 0) {
        close(shelf->folder);
    }
    free(shelf->files.items);
    *shelf = (rp_shelf){.folder = -1};
}

void rp_shelf_delete(rp_shelf *shelf, const char *name, uint64_t size) {
    if (unlinkat(shelf->folder, name, 0) == 0 || errno == ENOENT) {
        shelf->used -= size;
    }
}

static void delete_oldest(rp_shelf *shelf) {
    rp_shelved_file *oldest = shelf->files.items;
    rp_shelf_delete(shelf, oldest->name, oldest->size);
    memmove(oldest, oldest + 1, --shelf->files.count * sizeof *oldest);
}

bool rp_shelf_claim(rp_shelf *shelf, uint64_t size) {
    while (shelf->used + size > shelf->cap && size <= shelf->cap && shelf->files.count > 0) {
        delete_oldest(shelf);
    }
    bool fits = shelf->used + size <= shelf->cap;
    shelf->used += fits ? size : 0;
    return fits;
}

void rp_shelf_put(rp_shelf *shelf, const char *name, uint64_t size) {
    add_file(shelf, name, size, (struct timespec){.tv_sec = time(NULL)});
}

void rp_shelf_delete_before(rp_shelf *shelf, time_t moment) {
    while (shelf->files.count > 0 && shelf->files.items[0].closed_at.tv_sec < moment) {
        delete_oldest(shelf);
    }
}
