// Ownership, results and text. Include riposte/client.hpp.
#ifndef RIPOSTE_CPP_BASICS_HPP
#define RIPOSTE_CPP_BASICS_HPP

#include "riposte/client.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace riposte {

// Destroys its handle. It can be moved, but not copied. Calls on an empty one fail as they do in C.
template <class Handle, void (*destroy)(Handle *)> class Owner {
  public:
    Owner() = default;

    // Takes over a handle, which may be null.
    explicit Owner(Handle *handle) : handle_(handle) {
    }

    Owner(Owner &&other) noexcept : handle_(other.detach()) {
    }

    Owner &operator=(Owner &&other) noexcept {
        Owner taken(std::move(other));
        std::swap(handle_, taken.handle_);
        return *this;
    }

    ~Owner() {
        destroy(handle_);
    }

    explicit operator bool() const {
        return handle_ != nullptr;
    }

    // For the C functions.
    Handle *get() const {
        return handle_;
    }

    // Gives the handle up, for the caller to destroy.
    Handle *detach() {
        return std::exchange(handle_, nullptr);
    }

  private:
    Handle *handle_ = nullptr;
};

// True if a call has succeeded. Otherwise Client::error has the details.
class Status {
  public:
    explicit Status(rp_result code) : code_(code) {
    }

    explicit operator bool() const {
        return code_ == RP_OK;
    }

    rp_result code() const {
        return code_;
    }

    std::string_view text() const {
        return rp_result_text(code_);
    }

  private:
    rp_result code_;
};

// After a failure, its value is all zero.
template <class Value> class [[nodiscard]] Result : public Status {
  public:
    Result(rp_result outcome, const Value &value)
        : Status(outcome), value_(outcome == RP_OK ? value : Value{}) {
    }

    Value operator*() const {
        return value_;
    }

    const Value *operator->() const {
        return &value_;
    }

  private:
    Value value_;
};

// A parameter that needs a NUL after it.
class Text {
  public:
    Text(const char *text) : text_(text) {
    }
    Text(const std::string &text) : text_(text.c_str()) {
    }

    const char *c_str() const {
        return text_;
    }

  private:
    const char *text_;
};

namespace detail {

inline std::string_view view(const char *text) {
    return text != nullptr ? text : "";
}

// Allocates only if the list is longer than `items` has room for.
template <class Item, class Function, class... Arguments>
std::vector<Item> list(std::vector<Item> items, Function function, Arguments... arguments) {
    size_t count = function(arguments..., items.data(), items.size());
    bool has_all = count <= items.size();
    items.resize(count);
    if (!has_all) {
        function(arguments..., items.data(), items.size());
    }
    return items;
}

} // namespace detail
} // namespace riposte

#endif
