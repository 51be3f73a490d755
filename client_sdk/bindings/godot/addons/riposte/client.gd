# Joins a server, predicts the player's own body and shows everyone else. api.gd has its other
# signals and its queries.
class_name RiposteClient
extends "api.gd"

# Each frame of play, after the events and the posing.
signal updated

const MICROSECONDS_A_SECOND := 1000000.0

# These are read by join().
export var address := "127.0.0.1:7777"
export var player_name := "player"
export var session := ""
export var spectates := false
export var wants_samples := false
export var keeps_models := false

export var joins_when_ready := false
export var poses_actors := true
export var posing_budget_seconds := 0.0
export var wants_hit_tests := false

# The stick, as Godot has it: x is to the right of the aim, and -y is forward.
var move := Vector2.ZERO

# The aim, as the rotation (pitch, yaw, 0) of a camera. A new life sets the yaw.
var yaw := 0.0
var pitch := 0.0

# The actor whom motion warping goes to, or 0.
var target := 0


func _init() -> void:
	# The server does not pause.
	pause_mode = PAUSE_MODE_PROCESS


func _ready() -> void:
	if joins_when_ready and join() != OK:
		push_error(get_error())


func _process(_delta: float) -> void:
	if get_connection() == Connection.PLAYING:
		_native.set_input(-move.y, move.x, yaw, pitch, target, wants_hit_tests)
	advance(OS.get_ticks_usec() / MICROSECONDS_A_SECOND)
	_emit_events()
	if get_connection() != Connection.PLAYING:
		return
	if poses_actors:
		_native.pose(_camera_position(), posing_budget_seconds)
	emit_signal("updated")


# `connected` or `disconnected` follows. With a connect token, `address` may be "".
func join(token := "") -> int:
	if get_connection() == Connection.DISCONNECTED:
		_emit_events()
	if get_connection() == Connection.DISCONNECTED:
		_native.reopen(player_name, wants_samples, keeps_models)
	return _native.join(address, token, session, spectates)


# Looks up "NAME:PORT", or a token's server, and gives {address, error}. It may block, and any
# Thread may call it.
func resolve(name_or_token: String) -> Dictionary:
	return _native.resolve(name_or_token)


func activate(ability: String, on_actor := 0) -> int:
	return _native.activate(ability, Kind.ABILITY, on_actor)


# Tries every ability that has the tag.
func activate_tagged(tag: String, on_actor := 0) -> int:
	return _native.activate(tag, Kind.TAG, on_actor)


func send_message(message: String, bytes: PoolByteArray) -> int:
	return _native.send_message(message, bytes)


# Makes the network worse than it is, until the next join(). `loss` is from 0 to 1, each way.
func impair(round_trip_seconds: float, jitter_seconds := 0.0, loss := 0.0) -> int:
	return _native.impair(round_trip_seconds, jitter_seconds, loss)


# Turns an actor's head to a Vector3; or with null, the way that it aims.
func look_at(actor: int, point) -> int:
	return _native.look_at(actor, point)


# The {yaw, pitch} at which a strike in the next tick passes through a point.
func get_aim_at(point: Vector3) -> Dictionary:
	return _native.aim_at(point)


# Of art/ after `art_fetched`, or of models/ with `keeps_models`. Empty if there is none.
func get_art_file(path: String) -> PoolByteArray:
	return _native.get_art_file(path)


# The mistakes in the art's files that were found since the last call, as by load_faces().
func take_art_problems() -> Array:
	return _native.take_art_problems()


# Those of get_speech() and load_faces(), until the next join(). "" stands for the default.
func set_languages(voice: String, subtitles := "", fallback := "") -> int:
	return _native.set_languages(voice, subtitles, fallback)


# Fits a model of the art to a rig, for wear(), and gives 0 after a mistake. `path` is its file of
# secondary motion. Without `nodes`, all of them count as shown.
func add_outfit(rig: String, model: String, path := "", nodes := []) -> int:
	var lines := ""
	for node in nodes:
		lines += node + "\n"
	return _native.add_outfit(rig, model, path, lines)


# In metres a second. `gusts` is from 0 to 1.
func set_wind(velocity: Vector3, gusts := 0.0, gust_seconds := 3.0) -> int:
	return _native.set_wind(velocity, gusts, gust_seconds)


# Reads the camera's scenes from a file of the art, and gives its problems.
func open_director(path := "art/cameras.json") -> Array:
	return _native.open_director(path)


# Call it once a frame, after placing the camera for play and setting its `fov`. In a scene it moves
# the camera, and may turn the aim. It gives the view.
func direct(camera: Camera, delta: float) -> Dictionary:
	var angles := camera.global_transform.basis.get_euler()
	var view: Dictionary = _native.direct(
		get_body(), delta, camera.global_transform.origin, angles.y, angles.x, deg2rad(camera.fov)
	)
	camera.global_transform = Transform(Basis(Vector3(view.pitch, view.yaw, -view.roll)), view.eye)
	camera.fov = rad2deg(view.field_of_view)
	yaw += view.turn_yaw
	pitch += view.turn_pitch
	return view


func _emit_events() -> void:
	for emission in _native.take_events():
		if emission[0] == "actor_entered" and emission[1].is_new_life:
			yaw = emission[1].yaw
		callv("emit_signal", emission)


func _camera_position() -> Vector3:
	var camera := get_viewport().get_camera()
	return camera.global_transform.origin if camera else Vector3.ZERO
