# Shows what a RiposteClient knows: the level, the structures, and a RiposteActor for each actor.
# Its own space is the game's.
class_name RiposteWorld
extends Spatial

const Actor := preload("actor.gd")
const Meshes := preload("meshes.gd")
const Ruins := preload("ruins.gd")

export var client_path: NodePath
export var shows_level := true

# From the name of a pawn to a PackedScene whose root is a RiposteActor.
export var pawn_scenes := {}

var _actors := {}
var _rig_meshes := {}
var _level := MeshInstance.new()
var _ruins := Ruins.new()

onready var _client := get_node(client_path)


func _init() -> void:
	_level.name = "Level"
	_ruins.name = "Ruins"
	add_child(_level)
	add_child(_ruins)


func _ready() -> void:
	_client.connect("connected", self, "_read_game")
	_client.connect("reload", self, "_on_reload")
	_client.connect("actor_left", self, "_remove_actor")
	_client.connect("updated", self, "_on_updated")
	if _client.get_connection() == _client.Connection.PLAYING:
		_read_game()


# Null for an actor that is not shown.
func get_actor_node(actor: int) -> Spatial:
	return _actors.get(actor)


func _read_game() -> void:
	_rig_meshes.clear()
	_ruins.clear()
	_level.mesh = Meshes.of_triangles(_client.get_level()) if shows_level else null


func _on_reload(reload: Dictionary) -> void:
	if reload.phase == _client.ReloadPhase.DONE:
		_read_game()


func _remove_actor(actor: Dictionary) -> void:
	if actor.id in _actors:
		_actors[actor.id].queue_free()
		_actors.erase(actor.id)


func _on_updated() -> void:
	for actor in _client.get_actors():
		if actor.id in _actors and _actors[actor.id].info.pawn != actor.pawn:
			_remove_actor(actor)
		if not actor.id in _actors:
			_add_actor(actor)
		_actors[actor.id].follow(_client, actor)
	if shows_level:
		_ruins.follow(_client)


func _add_actor(actor: Dictionary) -> void:
	var scene: PackedScene = pawn_scenes.get(actor.pawn)
	var node: Actor = scene.instance() if scene else Actor.new()
	node.info = actor
	if node.shows_default_look:
		if actor.rig and _rig_mesh(actor.rig):
			node.show_rig(_rig_mesh(actor.rig))
		else:
			node.show_capsule()
	_actors[actor.id] = node
	add_child(node)


func _rig_mesh(rig: String) -> Mesh:
	if not rig in _rig_meshes:
		_rig_meshes[rig] = Meshes.of_rig(_client.get_vertices(rig), _client.get_indices(rig))
	return _rig_meshes[rig]
