// Checks what a build with RIPOSTE_DISPLAY=OFF answers to the calls that it lacks.
#include <riposte/client.h>
#include <riposte/cutscenes.h>
#include <riposte/director.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) require(condition, #condition)

static void require(bool holds, const char *condition) {
    if (!holds) {
        fprintf(stderr, "lean: this does not hold: %s\n", condition);
        exit(1);
    }
}

static bool has_refused(const rp_client *client, const char *function) {
    const char *error = rp_client_error(client);
    return rp_client_error_code(client) == RP_ERROR_UNSUPPORTED &&
           strncmp(error, function, strlen(function)) == 0 &&
           strstr(error, "RIPOSTE_DISPLAY=OFF") != NULL;
}

int main(void) {
    rp_version_info version;
    REQUIRE(rp_version(&version) == RP_OK && version.features == RP_FEATURE_UDP);

    rp_client *client = rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    REQUIRE(rp_client_pose(client, NULL, NULL) == RP_ERROR_UNSUPPORTED);
    REQUIRE(has_refused(client, "rp_client_pose"));
    REQUIRE(rp_client_debris(client, NULL, 0) == 0 && has_refused(client, "rp_client_debris"));
    REQUIRE(rp_client_art(client) == NULL && has_refused(client, "rp_client_art"));
    REQUIRE(rp_director_create(client, NULL, "art/camera.json") == NULL);
    REQUIRE(has_refused(client, "rp_director_create"));
    REQUIRE(rp_art_create(NULL) == NULL);
    REQUIRE(rp_art_add(NULL, "art/empty.json", "{}", 2) == RP_ERROR_UNSUPPORTED);
    REQUIRE(rp_cutscene_evaluate(NULL, NULL, NULL) == RP_ERROR_UNSUPPORTED);

    rp_client_destroy(client);
    REQUIRE(rp_client_pose(client, NULL, NULL) == RP_ERROR_HANDLE);
    return 0;
}
