# Plays the sample game. Usage: godot3 --path FOLDER [--server=ADDRESS:PORT] [--once]
# With --once it walks and casts by itself, and exits with 0 when the server has confirmed a cast.
extends Spatial

# Actions of the input map that have the names of the game's buttons.
const BUTTONS := ["jump", "sprint", "shoot", "attack"]
const CAMERA_OFFSET := Vector3(0.7, 0.5, 4)
const CAMERA_RADIUS := 0.2
const RADIANS_A_PIXEL := 0.003
const STEEPEST_PITCH := 1.3
const PATIENCE_SECONDS := 30.0

var _plays_once := "--once" in OS.get_cmdline_args()
var _latest := "WASD moves, the mouse aims, the left button casts"

onready var _client: RiposteClient = $Client


func _ready() -> void:
	for argument in OS.get_cmdline_args():
		if argument.begins_with("--server="):
			_client.address = argument.trim_prefix("--server=")
	if _client.join() != OK:
		_give_up(_client.get_error())
	elif _plays_once:
		_play_once()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.set_mouse_mode(Input.MOUSE_MODE_CAPTURED)
	elif event.is_action_pressed("ui_cancel"):
		Input.set_mouse_mode(Input.MOUSE_MODE_VISIBLE)
	elif event is InputEventMouseMotion and Input.get_mouse_mode() == Input.MOUSE_MODE_CAPTURED:
		var turn: Vector2 = -event.relative * RADIANS_A_PIXEL
		_client.yaw += turn.x
		_client.pitch = clamp(_client.pitch + turn.y, -STEEPEST_PITCH, STEEPEST_PITCH)
	for button in BUTTONS:
		if event.is_action_pressed(button):
			_client.press(button)
		elif event.is_action_released(button):
			_client.release(button)


# A parent is processed before its children, so the client takes this in the same frame.
func _process(_delta: float) -> void:
	_client.move = Vector2(_axis("move_left", "move_right"), _axis("move_forward", "move_back"))


func _axis(negative: String, positive: String) -> float:
	return Input.get_action_strength(positive) - Input.get_action_strength(negative)


func _on_updated() -> void:
	$Projectiles.place(_client.get_projectiles())
	var body := _client.get_actor(_client.get_body())
	if body.empty():
		return
	$Status.text = "%s  %d / %d\n%s" % [body.pawn, body.health, body.max_health, _latest]
	var aim := Basis(Vector3(_client.pitch, _client.yaw, 0))
	var anchor: Vector3 = _client.get_camera_anchor()
	var offset := aim * CAMERA_OFFSET
	var clear := _client.trace(anchor, anchor + offset, CAMERA_RADIUS)
	$Camera.transform = Transform(aim, anchor + offset * clear)


func _on_activation(activation: Dictionary) -> void:
	var phase: String = RiposteClient.ActivationPhase.keys()[activation.phase]
	_latest = "%s %s" % [activation.ability, phase.to_lower()]
	if _plays_once:
		print(_latest)
		if activation.phase == RiposteClient.ActivationPhase.CONFIRMED:
			get_tree().quit(0)


func _on_disconnected(disconnect: Dictionary) -> void:
	_give_up(disconnect.text)


func _play_once() -> void:
	get_tree().create_timer(PATIENCE_SECONDS).connect("timeout", self, "_give_up", ["Timed out."])
	yield(_client, "connected")
	_client.send_message("choose_hero", "mage".to_utf8())
	Input.action_press("move_forward")
	while true:
		yield(get_tree().create_timer(1), "timeout")
		_client.press("shoot")
		_client.release("shoot")


func _give_up(cause: String) -> void:
	$Status.text = cause
	printerr(cause)
	if _plays_once:
		get_tree().quit(1)
