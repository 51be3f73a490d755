# Shoots the dojo's crates as a trooper that has a look of its own, and watches the world's nodes.
# Usage: godot3-server --path PROJECT -s wrecking.gd --server=ADDRESS:PORT
extends SceneTree

const PATIENCE_SECONDS := 60.0

var _demo: Node = preload("res://demo/main.tscn").instance()
var _client: RiposteClient = _demo.get_node("Client")
var _world: RiposteWorld = _demo.get_node("World")


func _initialize() -> void:
	create_timer(PATIENCE_SECONDS).connect("timeout", self, "_finish", [false, "in time"])
	_world.pawn_scenes = {"trooper": _own_look()}
	root.add_child(_demo)
	while _client.get_body() == 0:
		yield(_client, "updated")
	if not _world.get_actor_node(_client.get_body()).has_node("Hat"):
		_finish(false, "the pawn has its scene")
		return
	var crate := _client.get_site(2)
	var whole := _shown_boxes(crate)
	if whole.size() != 1 or whole[0].size.distance_to(crate.highest - crate.lowest) > 0.01:
		_finish(false, "the crate is shown where it stands")
		return
	while _client.get_site(2).revision == crate.revision:
		var aim := _client.get_aim_at((crate.lowest + crate.highest) / 2)
		_client.yaw = aim.yaw
		_client.pitch = aim.pitch
		_client.press("shoot")
		yield(create_timer(0.2), "timeout")
		_client.release("shoot")
	yield(_client, "updated")
	_finish(_shown_corners() == _expected_corners(), "what stands or lies loose is shown, once")


func _own_look() -> PackedScene:
	var actor := RiposteActor.new()
	var hat := Spatial.new()
	var scene := PackedScene.new()
	actor.shows_default_look = false
	hat.name = "Hat"
	actor.add_child(hat)
	hat.owner = actor
	scene.pack(actor)
	actor.free()
	return scene


func _shapes() -> Array:
	var shapes := []
	for shape in _world.get_node("Ruins").get_children():
		if shape.mesh and not shape.is_queued_for_deletion():
			shapes.append(shape)
	return shapes


# Around each shape that covers the middle of a site.
func _shown_boxes(site: Dictionary) -> Array:
	var boxes := []
	for shape in _shapes():
		var corners: PoolVector3Array = shape.transform.xform(_corners(shape))
		var box := AABB(corners[0], Vector3.ZERO)
		for corner in corners:
			box = box.expand(corner)
		if box.has_point((site.lowest + site.highest) / 2):
			boxes.append(box)
	return boxes


func _corners(shape: MeshInstance) -> PoolVector3Array:
	return shape.mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]


func _shown_corners() -> int:
	var count := 0
	for shape in _shapes():
		count += _corners(shape).size()
	return count


func _expected_corners() -> int:
	var groups := _client.get_pieces()
	for site in _client.get_ruin().site_count:
		groups.append({"site": site, "parts": _client.get_standing_parts(site)})
	var count := 0
	for group in groups:
		for part in group.parts:
			count += 3 * _client.get_part_triangles(group.site, part).size()
	return count


func _finish(holds: bool, claim: String) -> void:
	print("ok: " if holds else "FAILED: ", claim)
	quit(0 if holds else 1)
