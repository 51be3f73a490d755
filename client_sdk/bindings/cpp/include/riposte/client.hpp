// Riposte's client SDK for C++17. It needs neither exceptions nor RTTI.
//
// Each rp_client_X is Client::X, with the same structs, rules and lifetimes. The wrapper sets the
// `size` of options. A NUL follows every std::string_view that it gives. A list comes as a vector;
// to allocate nothing in a frame, hand the last one back:
//
//     actors = client.actors(std::move(actors));
#ifndef RIPOSTE_CLIENT_HPP
#define RIPOSTE_CLIENT_HPP

#include "riposte/cpp/calls.hpp"
#include "riposte/director.h"

namespace riposte {

// Of the library.
inline rp_version_info version() {
    rp_version_info info{};
    rp_version(&info);
    return info;
}

// It may block. After a failure, `resolution.error` says why.
inline Status resolve(Text name_and_port, rp_resolution &resolution) {
    return Status(rp_resolve(name_and_port.c_str(), &resolution));
}

inline std::string_view reason_text(rp_reason reason) {
    return rp_reason_text(reason);
}

// Empty past the last.
inline std::string_view face_channel_name(std::uint32_t channel) {
    const char *name = rp_face_channel_name(channel);
    return name != nullptr ? name : "";
}

// Each `create` gives an empty owner where C gives NULL.

class Context : public Owner<rp_context, rp_context_destroy> {
  public:
    using Owner::Owner;

    static Context create(rp_context_options options = {}) {
        options.size = sizeof options;
        return Context(rp_context_create(&options));
    }

    // If the module is refused, `error` is given the cause.
    Status add_module(const rp_module *(*entry)(uint32_t api), std::string *error = nullptr) {
        std::array<char, 512> cause{};
        Status status(rp_context_add_module(get(), entry, cause.data(), cause.size()));
        if (error != nullptr) {
            *error = cause.data();
        }
        return status;
    }
};

class Art : public detail::ArtCalls {
  public:
    using ArtCalls::ArtCalls;

    static Art create(const Context &context = {}) {
        return Art(rp_art_create(context.get()));
    }

    std::optional<std::string_view> file(Text path) const {
        size_t size = 0;
        const void *bytes = rp_art_file(get(), path.c_str(), &size);
        if (bytes == nullptr) {
            return std::nullopt;
        }
        return std::string_view(static_cast<const char *>(bytes), size);
    }

    // The mistakes in files that were found since the last call.
    std::vector<std::string_view> problems() {
        std::vector<std::string_view> found;
        while (const char *problem = rp_art_next_problem(get())) {
            found.emplace_back(problem);
        }
        return found;
    }
};

struct Aim {
    float yaw;
    float pitch;
};

class Client : public detail::ClientCalls {
  public:
    using ClientCalls::ClientCalls;

    static Client create(rp_client_options options = {}) {
        options.size = sizeof options;
        return Client(rp_client_create(&options));
    }

    static Client create(Text player_name, const Context &context = {}) {
        rp_client_options options{};
        options.name = player_name.c_str();
        options.context = context.get();
        return create(options);
    }

    // Takes the link over, and closes it even if it fails.
    Status join_link(rp_link link) {
        link.size = sizeof link;
        return Status(rp_client_join_link(get(), &link));
    }

    Events events() {
        return Events(get());
    }

    Status tap(rp_id button) {
        Status pressed = press(button);
        return pressed ? release(button) : pressed;
    }

    Result<Aim> aim_at(rp_vector point) const {
        Aim aim{};
        rp_result code = rp_client_aim_at(get(), point, &aim.yaw, &aim.pitch);
        return {code, aim};
    }

    Art art() const {
        return Art(rp_client_art(get()));
    }
};

class Director : public Owner<rp_director, rp_director_destroy> {
  public:
    using Owner::Owner;

    static Director create(const Client &client, Art &art, Text path) {
        return Director(rp_director_create(client.get(), art.get(), path.c_str()));
    }

    void hear(const rp_event &event) {
        rp_director_hear(get(), &event);
    }

    Result<rp_director_view> update(rp_actor_id body, float frame_seconds,
                                    const rp_director_view &play) {
        rp_director_view shown{};
        rp_result code = rp_director_update(get(), body, frame_seconds, &play, &shown);
        return {code, shown};
    }
};

} // namespace riposte

#endif
