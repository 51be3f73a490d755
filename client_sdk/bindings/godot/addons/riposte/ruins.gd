# The standing parts of each site, and the pieces that have come loose. It shows no debris.
extends Spatial

const Meshes := preload("meshes.gd")

var _sites := {}
var _pieces := {}
var _revision := 0


func clear() -> void:
	for shape in get_children():
		shape.queue_free()
	_sites.clear()
	_pieces.clear()
	_revision = 0


func follow(client: Node) -> void:
	var ruin: Dictionary = client.get_ruin()
	if ruin.empty():
		return
	for site in client.get_changed_sites(_revision):
		if site in _sites:
			_sites[site].queue_free()
		_sites[site] = _add_shape(client, site, client.get_standing_parts(site))
		_sites[site].transform = client.get_site(site).pose
	_revision = ruin.revision
	_follow_pieces(client)


func _follow_pieces(client: Node) -> void:
	var gone := _pieces
	_pieces = {}
	for piece in client.get_pieces():
		var shape: Spatial = gone.get(piece.id)
		if not gone.erase(piece.id):
			shape = _add_shape(client, piece.site, piece.parts)
		shape.transform = piece.pose
		_pieces[piece.id] = shape
	for shape in gone.values():
		shape.queue_free()


func _add_shape(client: Node, site: int, parts: Array) -> MeshInstance:
	var triangles := []
	for part in parts:
		for triangle in client.get_part_triangles(site, part):
			triangles.append(triangle)
	var shape := MeshInstance.new()
	shape.mesh = Meshes.of_triangles(triangles)
	add_child(shape)
	return shape
