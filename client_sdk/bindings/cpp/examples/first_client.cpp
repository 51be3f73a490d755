// Joins the sample game, runs forward, jumps, and leaves once the server agrees.
// Usage: first-client-cpp ADDRESS:PORT
#include <riposte/client.hpp>

#include <chrono>
#include <cstdio>
#include <thread>

namespace {

double seconds_now() {
    auto elapsed = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double>(elapsed).count();
}

// Returns whether the server has confirmed the jump.
bool handle(riposte::Client &client, const rp_event &event) {
    if (event.kind == RP_EVENT_DISCONNECTED) {
        std::fprintf(stderr, "%s\n", event.disconnect.text);
    } else if (event.kind == RP_EVENT_ACTOR_ENTERED && event.actor.is_new_life) {
        rp_input input{};
        input.forward = 1;
        input.yaw = event.actor.yaw;
        client.set_input(input);
    } else if (event.kind == RP_EVENT_ACTIVATION) {
        std::string_view name = client.name(event.activation.ability);
        if (event.activation.phase == RP_ACTIVATION_PREDICTED) {
            std::printf("%s predicted\n", name.data());
        } else if (event.activation.phase == RP_ACTIVATION_CONFIRMED) {
            std::printf("%s confirmed\n", name.data());
            return true;
        }
    }
    return false;
}

} // namespace

int main(int count, char **arguments) {
    if (count != 2) {
        std::fputs("Usage: first-client-cpp ADDRESS:PORT\n", stderr);
        return 2;
    }
    auto client = riposte::Client::create("ana");
    if (!client.connect(arguments[1])) {
        std::fprintf(stderr, "%s\n", client.error().data());
    }
    for (int frame = 1; client.connection() != RP_DISCONNECTED; frame++) {
        if (frame % 15 == 0 && client.body() != 0) {
            client.tap(client.find(RP_KIND_BUTTON, "jump"));
        }
        client.update(seconds_now());
        for (const rp_event &event : client.events()) {
            if (handle(client, event)) {
                return 0;
            }
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
    }
    return 1;
}
