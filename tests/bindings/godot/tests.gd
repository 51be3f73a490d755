# Plays the demo as a user would, through the input map, beside a second client.
# Usage: godot3-server --path PROJECT -s tests.gd --server=ADDRESS:PORT
extends SceneTree

const PATIENCE_SECONDS := 90.0

var _failures := 0
var _demo: Node = preload("res://demo/main.tscn").instance()
var _client: RiposteClient = _demo.get_node("Client")
var _heard := {}


func _initialize() -> void:
	create_timer(PATIENCE_SECONDS).connect("timeout", self, "_time_out")
	for name in ["activation", "projectile", "message", "player_joined"]:
		_heard[name] = []
		_client.connect(name, self, "_hear", [name])
	_client.player_name = "añá"
	_client.keeps_models = true
	_test_mistakes_before_joining()
	root.add_child(_demo)
	yield(_client, "updated")
	while _client.get_body() == 0:
		yield(_client, "updated")
	for test in ["values", "walking", "casting", "nodes", "messages", "art", "speech",
			"outfits", "memory", "leaving"]:
		print("testing ", test)
		yield(call("_test_" + test), "completed")
	print("%d failures" % _failures)
	quit(1 if _failures > 0 else 0)


func _test_mistakes_before_joining() -> void:
	_check(_client.get_match().empty(), "there is no match before joining")
	_check(_client.press("jump") == RiposteClient.Result.NOT_PLAYING, "a press needs a game")
	_client.address = "no port"
	_check(_client.join() == RiposteClient.Result.ADDRESS, "a bad address is refused")
	_check("no port" in _client.get_error(), "the error names the address")


func _test_values() -> void:
	yield(_client, "updated")
	var body := _body()
	_check(body.pawn == "mage" and body.max_health == 110 and body.weight == 80, "mage.json")
	_check(body.position is Vector3 and body.rotation is Quat and body.is_own, "Godot's types")
	_check(is_equal_approx(_client.get_attribute(body.id, "MoveSpeed").base, 5.5), "an attribute")
	_check(_client.has_tag(body.id, "Kind.Hero"), "a tag by name")
	_check("jump" in _client.get_names(RiposteClient.Kind.BUTTON), "the names of buttons")
	_check(_client.press("jumo") == RiposteClient.Result.UNKNOWN_ID, "a misspelt name")
	_check('"jump"' in _client.get_error(), "the error has the nearest name")
	_check(_client.get_actor(-1).empty(), "an unknown actor")
	var player_names := []
	for joined in _heard.player_joined:
		player_names.append(joined.info.name)
	_check("añá" in player_names, "a name survives the way there and back")


# What Godot calls forward and right for the camera is where the body goes.
func _test_walking() -> void:
	var camera: Camera = _demo.get_node("Camera")
	_client.yaw += 0.3
	for way in [["move_forward", Vector3.FORWARD], ["move_right", Vector3.RIGHT]]:
		var start: Vector3 = _body().position
		Input.action_press(way[0])
		yield(_play(0.3), "completed")
		Input.action_release(way[0])
		yield(_play(0.4), "completed")
		var walked: Vector3 = _body().position - start
		_check(walked.normalized().dot(camera.transform.basis * way[1]) > 0.95, way[0])
		if way[0] == "move_forward":
			var node: Spatial = _demo.get_node("World").get_actor_node(_client.get_body())
			_check(node.transform.basis.z.dot(walked.normalized()) > 0.95, "its +z faces that way")
	_check(abs(wrapf(_body().yaw - _client.yaw, -PI, PI)) < 0.02, "the yaw comes back as it went")


func _test_casting() -> void:
	while not _has_phase(RiposteClient.ActivationPhase.CONFIRMED):
		_tap("shoot")
		yield(_play(1), "completed")
	_check(_has_phase(RiposteClient.ActivationPhase.PREDICTED), "it was predicted")
	var ahead := Basis(Vector3(0, _client.yaw, 0)) * Vector3.FORWARD
	var own_launches := 0
	for flight in _heard.projectile:
		var is_launch: bool = flight.phase == RiposteClient.FlightPhase.LAUNCHED
		if is_launch and flight.info.owner == _client.get_body():
			own_launches += 1
			_check(flight.info.velocity.normalized().dot(ahead) > 0.95, "it flies as it is aimed")
	_check(own_launches > 0, "a fireball was launched")


func _test_nodes() -> void:
	var other := RiposteClient.new()
	other.address = _client.address
	other.joins_when_ready = true
	root.add_child(other)
	while _client.get_actor(other.get_body()).empty():
		yield(_client, "updated")
	yield(_play(0.5), "completed")
	yield(_client, "updated")
	var there: Vector3 = other.get_actor(other.get_body()).position
	_check(_client.get_actor(other.get_body()).position.distance_to(there) < 0.1, "the other's place")
	for actor in _client.get_actors():
		var node: RiposteActor = _demo.get_node("World").get_actor_node(actor.id)
		_check(node.translation == actor.position, "a node follows its actor")
		_check(node.get_child(0).get_bone_count() > 10, "it has a skeleton")
	_test_poses(_client.get_body(), _body().rig)


# Local poses are made of quaternions and model poses of matrices, so each checks the other.
func _test_poses(body: int, rig: String) -> void:
	var bones := _client.get_bones(rig)
	var local := _client.get_local_pose(body)
	var model := _client.get_model_pose(body)
	_check(bones.size() > 10 and model.size() == bones.size(), "a pose has every bone")
	for bone in bones.size():
		if bones[bone].parent >= 0:
			var chained: Transform = model[bones[bone].parent] * local[bone]
			var error: Vector3 = chained * Vector3(1, 2, 3) - model[bone] * Vector3(1, 2, 3)
			_check(error.length() < 0.01, "the poses of %s agree" % bones[bone].name)


func _test_messages() -> void:
	_check(_client.send_message("say", "olá".to_utf8()) == OK, "a message is sent")
	while _heard.message.empty() or _heard.message.back().message != "say":
		yield(_client, "message")
	_check(_heard.message.back().bytes.get_string_from_utf8() == "olá", "and comes back")


func _test_art() -> void:
	_client.fetch_art()
	yield(_client, "art_fetched")
	var model := _client.get_art_file(_client.get_rig_model(_body().rig))
	_check(model.subarray(0, 3).get_string_from_ascii() == "glTF", "a model's file")
	_check(_client.get_art_file("absent").size() == 0, "an absent file")
	_check(_client.open_director().empty(), "the cameras have no problem")
	var camera: Camera = _demo.get_node("Camera")
	var before := camera.global_transform
	_client.direct(camera, 0.016)
	_check(camera.global_transform.is_equal_approx(before), "outside a scene the camera stays")


func _test_speech() -> void:
	var body := _client.get_body()
	_check(_client.set_languages("de", "en") == OK and _client.load_faces() == OK, "faces load")
	_client.activate("talk")
	var line: Dictionary = yield(_client, "line")
	var art: Dictionary = _client.get_speech(body).art
	_check(art.sound == "art/voices/de/%s.ogg" % line.line, "the sound is the German one")
	var english := _client.get_art_file("art/voices/en/%s.voice.json" % line.line)
	_check(art.subtitle == parse_json(english.get_string_from_utf8()).text, "the English text")
	_client.override_face(body, "smile", 1, 1)
	yield(_play(0.1), "completed")
	var weights := {}
	for morph in _client.get_morphs(body):
		weights[morph.name] = morph.weight
	_check(weights.get("smile") == 1, "a morph by its name")
	_check(abs(_client.get_face(body).left_eye.yaw) < 1, "an eye's angles are within the head")


func _test_outfits() -> void:
	var body := _body()
	var model := "art/models/wardrobe.glb"
	var outfit := _client.add_outfit(body.rig, model, "art/secondary/wardrobe.json")
	var bones := _client.get_outfit_bones(outfit)
	_check(bones.size() > _client.get_bones(body.rig).size(), "an outfit has further bones")
	_check(_client.wear(body.id, outfit) == OK, "it is worn")
	_check(_client.set_wind(Vector3(5, 0, 0), 0.5) == OK, "there is wind")
	yield(_play(0.1), "completed")
	_check(_client.get_local_pose(body.id).size() == bones.size(), "the pose has its bones")
	_check(_client.add_outfit(body.rig, "art/models/dove.glb", "", ["dove"]) > outfit, "nodes")
	_check(_client.take_art_problems().empty(), "faces and outfits have no problem")
	_check(_client.add_outfit(body.rig, "absent.glb") == 0, "an absent model")
	_check(_client.take_art_problems().size() == 1, "is a problem of the art")
	_client.remove_outfits()


func _test_memory() -> void:
	yield(_client, "updated")
	var before := OS.get_static_memory_usage()
	for _repeat in 1000:
		_client.get_actors()
		_client.get_skinning(_client.get_body())
		_client.get_attribute(_client.get_body(), "Health")
	_check(before > 0 and OS.get_static_memory_usage() - before < 1000, "queries leak nothing")


func _test_leaving() -> void:
	var body := _client.get_body()
	_client.leave()
	var disconnect: Dictionary = yield(_client, "disconnected")
	_check(disconnect.reason == RiposteClient.DisconnectReason.LEFT, "the reason for leaving")
	_check(_demo.get_node("World").get_actor_node(body) == null, "the nodes are gone")
	yield(self, "idle_frame")
	_check(_client.join() == OK, "it may join again")
	yield(_client, "connected")


func _body() -> Dictionary:
	return _client.get_actor(_client.get_body())


func _has_phase(phase: int) -> bool:
	for activation in _heard.activation:
		if activation.ability == "fireball" and activation.phase == phase:
			return true
	return false


func _tap(action: String) -> void:
	for is_pressed in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_pressed
		input_event(event)


func _play(seconds: float) -> void:
	yield(create_timer(seconds), "timeout")


func _hear(payload: Dictionary, name: String) -> void:
	_heard[name].append(payload)


func _check(holds: bool, claim: String) -> void:
	if not holds:
		_failures += 1
		printerr("FAILED: ", claim)


func _time_out() -> void:
	printerr("FAILED: timed out")
	quit(1)
