// The C++ wrapper, without exceptions or RTTI. Expected values are from the starter game's files.
// Usage: PROGRAM ADDRESS MODEL
#include <riposte/client.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <thread>

#define REQUIRE(claim) require(static_cast<bool>(claim), #claim, __LINE__)

using namespace riposte;

static_assert(!std::is_copy_constructible_v<Client> && !std::is_copy_assignable_v<Client>);
static_assert(std::is_nothrow_move_constructible_v<Client> && sizeof(Client) == sizeof(void *));

namespace {

void require(bool is_so, const char *claim, int line) {
    if (!is_so) {
        std::fprintf(stderr, "wrapper.cpp:%d: it is not so that %s\n", line, claim);
        std::exit(1);
    }
}

template <class Condition> void play_until(Client &client, Condition is_so) {
    while (!is_so()) {
        REQUIRE(client.connection() != RP_DISCONNECTED);
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
        auto elapsed = std::chrono::steady_clock::now().time_since_epoch();
        REQUIRE(client.update(std::chrono::duration<double>(elapsed).count()));
    }
}

rp_activation_event next_activation(Client &client) {
    rp_event found{};
    play_until(client, [&] {
        Events events = client.events();
        auto place = std::find_if(events.begin(), events.end(), [](const rp_event &event) {
            return event.kind == RP_EVENT_ACTIVATION;
        });
        found = *place;
        return place != events.end();
    });
    return found.activation;
}

rp_context_options counting_into(size_t &bytes) {
    rp_context_options options{};
    options.context = &bytes;
    options.allocate = [](void *count, size_t size) {
        *static_cast<size_t *>(count) += size;
        return std::malloc(size);
    };
    options.release = [](void *count, void *memory, size_t size) {
        *static_cast<size_t *>(count) -= size;
        std::free(memory);
    };
    return options;
}

void owners_destroy_exactly_what_they_hold() {
    size_t bytes = 0;
    {
        Context context = Context::create(counting_into(bytes));
        Client first = Client::create("first", context);
        Client second = Client::create("second", context);
        Art art = Art::create(context);
        rp_client *replaced = first.get();
        rp_client *moved = second.get();
        first = std::move(second);
        REQUIRE(bytes > 0 && first.get() == moved);
        REQUIRE(rp_client_update(replaced, 0) == RP_ERROR_HANDLE);
        Client adopted(first.detach());
        REQUIRE(!first && adopted.update(0));
        REQUIRE(first.update(0).code() == RP_ERROR_HANDLE && first.actors().empty());
    }
    REQUIRE(bytes == 0);
}

void an_ability_is_predicted_and_confirmed(Client &client) {
    REQUIRE(client.tap(client.find(RP_KIND_BUTTON, std::string("shoot"))));
    rp_activation_event predicted = next_activation(client);
    REQUIRE(predicted.phase == RP_ACTIVATION_PREDICTED && client.name(predicted.ability) == "bolt");
    rp_activation_event confirmed = next_activation(client);
    REQUIRE(confirmed.phase == RP_ACTIVATION_CONFIRMED && confirmed.key == predicted.key);
}

void lists_are_whole_and_reuse_their_storage(const Client &client) {
    std::string names;
    for (const rp_ability_info &ability : client.abilities(std::vector<rp_ability_info>(1))) {
        names.append(client.name(ability.ability)).append(" ");
    }
    REQUIRE(names == "bolt jump punch ");
    std::vector<rp_actor_info> actors(8);
    const rp_actor_info *storage = actors.data();
    actors = client.actors(std::move(actors));
    REQUIRE(actors.size() == 1 && actors.data() == storage && actors[0].id == client.body());
}

void results_have_a_value_or_a_cause(Client &client) {
    auto speed = client.attribute(client.body(), client.find(RP_KIND_ATTRIBUTE, "MoveSpeed"));
    REQUIRE(speed && speed->current == 5);
    auto nobody = client.actor(987654);
    REQUIRE(!nobody && nobody.code() == RP_ERROR_NO_SUCH_ACTOR && nobody->id == 0);
    REQUIRE(client.error().find("987654") != std::string_view::npos);
    REQUIRE(!client.playback() && client.impair({}));
    REQUIRE(std::fabs(client.aim_at({10000, 0, 0})->yaw - std::atan2(1.0F, 0.0F)) < 0.01F);
    REQUIRE(position_to_engine(RP_AXES_UNREAL, {1, 2, 3}).x == 300);
}

void a_director_hands_the_camera_back(const Client &client) {
    Art art = Art::create();
    Director director = Director::create(client, art, "art/cameras.json");
    rp_director_view own{};
    own.eye = {1, 2, 3};
    own.field_of_view = 1;
    auto shown = director.update(client.body(), 0.01F, own);
    REQUIRE(shown && shown->eye.z == 3 && shown->scene == nullptr);
}

void json_is_a_range() {
    Art art = Art::create();
    REQUIRE(art.add("a.json", R"({"rain": 0.5, "wind": 7})"));
    REQUIRE(art.file("a.json")->size() == 24 && !art.file("b.json"));
    std::string keys;
    for (Datum member : art.json("a.json")) {
        keys += member.key();
    }
    REQUIRE(keys == "rainwind" && art.problems().empty());
    REQUIRE(art.number(art.json("a.json").member("rain"), 0, 1, 0) == 0.5F);
    REQUIRE(art.number(art.json("a.json").member("wind"), 0, 1, 0) == 0);
    REQUIRE(art.problems().size() == 1);

    REQUIRE(art.add("art/voices/en/hail.voice.json", R"({"text": "Hail"})"));
    REQUIRE(std::string_view(art.line("hail", {})->subtitle) == "Hail");
    rp_face_direction glad{};
    glad.valence = 1;
    REQUIRE(art.face(glad)->valence > 0.5F);
    REQUIRE(art.face_morphs("", *art.face(glad)).size() > 20);
}

void a_model_has_spans(const char *path) {
    std::string bytes(1 << 20, '\0');
    std::FILE *file = std::fopen(path, "rb");
    REQUIRE(file != nullptr);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
    std::fclose(file);
    Art art = Art::create();
    REQUIRE(art.add("a.glb", bytes));
    Model model = art.open_model("a.glb");
    REQUIRE(model && model.find_clip(model.clips()[0].name) == 0);
    Span<uint32_t> indices = model.indices();
    REQUIRE(*std::max_element(indices.begin(), indices.end()) + 1 == model.vertices().size());
    REQUIRE(model.skinning(RP_AT_REST, 0).size() == model.joints().size());
    Model missing = art.open_model("b.glb");
    REQUIRE(!missing && missing.bones().size() == 0 && missing.pose(0, 0).empty());
}

void a_cutscene_is_evaluated() {
    Art art = Art::create();
    REQUIRE(art.add("f/master.json", R"({"version": 1, "generated":
        {"rate": 10, "cuts": [{"name": "a", "first": 0, "frames": 20}]}})"));
    REQUIRE(art.add("f/cuts/a/cut.json", R"({"version": 1, "generated": {"frames": 20}, "tracks":
        [{"kind": "camera"}, {"kind": "light", "target": "a", "range": 3}]})"));
    Cutscene cutscene = art.open_cutscene("f");
    REQUIRE(cutscene && cutscene.cuts()[0].frame_count == 20 && cutscene.load_cut(0));
    rp_cutscene_time time{};
    time.seconds = cutscene->seconds / 4;
    Result<CutsceneFrame> frame = cutscene.evaluate(time);
    REQUIRE(frame && frame->frame == 5 && frame->all_lights()[0].range_metres == 3);
    Cutscene missing = art.open_cutscene("g");
    REQUIRE(!missing && missing.roles().size() == 0 && !missing.evaluate(time));
}

} // namespace

int main(int count, char **arguments) {
    REQUIRE(count == 3 && version().abi == RP_ABI_VERSION);
    owners_destroy_exactly_what_they_hold();
    json_is_a_range();
    a_model_has_spans(arguments[2]);
    a_cutscene_is_evaluated();

    Client client = Client::create("ana");
    REQUIRE(client.connect(arguments[1]));
    play_until(client, [&] { return client.body() != 0; });
    an_ability_is_predicted_and_confirmed(client);
    lists_are_whole_and_reuse_their_storage(client);
    results_have_a_value_or_a_cause(client);
    a_director_hands_the_camera_back(client);
}
