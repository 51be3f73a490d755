// Ranges, and views of what the SDK owns. Include riposte/client.hpp.
#ifndef RIPOSTE_CPP_VIEWS_HPP
#define RIPOSTE_CPP_VIEWS_HPP

#include "riposte/cpp/basics.hpp"

#include <iterator>

namespace riposte {

// Makes an input iterator of a class that has operator*, `advance`, and a `place` to compare.
template <class Self, class Item> class InputIterator {
  public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Item;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Item;

    Self &operator++() {
        Self &self = static_cast<Self &>(*this);
        self.advance();
        return self;
    }

    Self operator++(int) {
        Self before = static_cast<Self &>(*this);
        ++*this;
        return before;
    }

    friend bool operator==(const Self &left, const Self &right) {
        return left.place() == right.place();
    }

    friend bool operator!=(const Self &left, const Self &right) {
        return left.place() != right.place();
    }
};

// Takes a client's events one by one. Those after a `break` go on waiting.
class Events {
  public:
    class Iterator : public InputIterator<Iterator, rp_event> {
      public:
        Iterator() = default;

        explicit Iterator(rp_client *client) : client_(client) {
            advance();
        }

        rp_event operator*() const {
            return event_;
        }

        void advance() {
            if (!rp_client_poll(client_, &event_)) {
                client_ = nullptr;
            }
        }

        const void *place() const {
            return client_;
        }

      private:
        rp_client *client_ = nullptr;
        rp_event event_{};
    };

    explicit Events(rp_client *client) : client_(client) {
    }

    Iterator begin() const {
        return Iterator(client_);
    }

    Iterator end() const {
        return {};
    }

  private:
    rp_client *client_;
};

template <class Item> class Span {
  public:
    Span(const Item *items, size_t count) : items_(items), count_(count) {
    }

    const Item *begin() const {
        return items_;
    }

    const Item *end() const {
        return items_ + count_;
    }

    size_t size() const {
        return count_;
    }

    const Item &operator[](size_t index) const {
        return items_[index];
    }

  private:
    const Item *items_;
    size_t count_;
};

// A value in a JSON file, or null for one that is absent. It is a range of its entries, and lasts
// as long as its art.
class Datum {
  public:
    class Iterator : public InputIterator<Iterator, Datum> {
      public:
        Iterator() = default;
        explicit Iterator(const rp_datum *entry) : entry_(entry) {
        }

        Datum operator*() const {
            return Datum(entry_);
        }

        void advance() {
            entry_ = rp_datum_next(entry_);
        }

        const void *place() const {
            return entry_;
        }

      private:
        const rp_datum *entry_ = nullptr;
    };

    explicit Datum(const rp_datum *datum) : datum_(datum) {
    }

    operator const rp_datum *() const {
        return datum_;
    }

    rp_datum_kind kind() const {
        return rp_datum_kind_of(datum_);
    }

    std::string_view key() const {
        return rp_datum_key(datum_);
    }

    Datum member(Text name) const {
        return Datum(rp_datum_member(datum_, name.c_str()));
    }

    Iterator begin() const {
        return Iterator(rp_datum_first(datum_));
    }

    Iterator end() const {
        return {};
    }

  private:
    const rp_datum *datum_;
};

// It lasts as long as its art. One that could not be opened is false, and all its lists are empty.
class Model {
  public:
    explicit Model(const rp_art_model *model) : model_(model) {
    }

    explicit operator bool() const {
        return model_ != nullptr;
    }

    const rp_art_model *get() const {
        return model_;
    }

    Span<rp_art_vertex> vertices() const {
        return {contents().vertices, contents().vertex_count};
    }

    Span<uint32_t> indices() const {
        return {contents().indices, contents().index_count};
    }

    Span<rp_art_part> parts() const {
        return {contents().parts, contents().part_count};
    }

    Span<rp_art_material> materials() const {
        return {contents().materials, contents().material_count};
    }

    Span<rp_art_image> images() const {
        return {contents().images, contents().image_count};
    }

    Span<rp_art_morph> morphs() const {
        return {contents().morphs, contents().morph_count};
    }

    Span<rp_art_bone> bones() const {
        return {contents().bones, contents().bone_count};
    }

    Span<rp_art_joint> joints() const {
        return {contents().joints, contents().joint_count};
    }

    Span<rp_art_clip> clips() const {
        return {contents().clips, contents().clip_count};
    }

    int32_t find_clip(Text name) const {
        return rp_art_find_clip(model_, name.c_str());
    }

    std::vector<rp_matrix4> pose(int32_t clip, float seconds,
                                 std::vector<rp_matrix4> storage = {}) const {
        return detail::list(std::move(storage), rp_art_pose, model_, clip, seconds);
    }

    std::vector<rp_matrix4> skinning(int32_t clip, float seconds,
                                     std::vector<rp_matrix4> storage = {}) const {
        return detail::list(std::move(storage), rp_art_skinning, model_, clip, seconds);
    }

    std::vector<float> morph_weights(int32_t clip, float seconds,
                                     std::vector<float> storage = {}) const {
        return detail::list(std::move(storage), rp_art_morph_weights, model_, clip, seconds);
    }

  private:
    const rp_art_model &contents() const {
        static constexpr rp_art_model empty{};
        return model_ != nullptr ? *model_ : empty;
    }

    const rp_art_model *model_;
};

// Its lists last until its cutscene is next evaluated.
struct CutsceneFrame : rp_cutscene_frame {
    Span<rp_cutscene_pose> all_poses() const {
        return {poses, pose_count};
    }

    Span<rp_cutscene_parameter> all_parameters() const {
        return {parameters, parameter_count};
    }

    Span<rp_cutscene_light> all_lights() const {
        return {lights, light_count};
    }

    Span<rp_cutscene_span> all_spans() const {
        return {spans, span_count};
    }
};

// It lasts as long as its art. One that could not be opened is false, and all its lists are empty.
class Cutscene {
  public:
    explicit Cutscene(const rp_cutscene *cutscene) : cutscene_(cutscene) {
    }

    explicit operator bool() const {
        return cutscene_ != nullptr;
    }

    const rp_cutscene *get() const {
        return cutscene_;
    }

    const rp_cutscene *operator->() const {
        static constexpr rp_cutscene empty{};
        return cutscene_ != nullptr ? cutscene_ : &empty;
    }

    Span<rp_cutscene_role> roles() const {
        return {(*this)->roles, (*this)->role_count};
    }

    Span<rp_cutscene_cut> cuts() const {
        return {(*this)->cuts, (*this)->cut_count};
    }

    Span<rp_cutscene_gameplay> events() const {
        return {(*this)->events, (*this)->event_count};
    }

    Result<CutsceneFrame> evaluate(rp_cutscene_time time) const {
        time.size = sizeof time;
        CutsceneFrame frame{};
        rp_result code = rp_cutscene_evaluate(cutscene_, &time, &frame);
        return {code, frame};
    }

    Status load_cut(uint32_t cut, rp_cutscene_time time = {}) const {
        time.size = sizeof time;
        return Status(rp_cutscene_load_cut(cutscene_, cut, &time));
    }

  private:
    const rp_cutscene *cutscene_;
};

} // namespace riposte

#endif
