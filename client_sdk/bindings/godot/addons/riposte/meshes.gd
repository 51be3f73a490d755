# Meshes of what the game's files hold, in their own colours. Riposte's triangles face the way from
# which their corners go anticlockwise, and Godot's the other way.
extends Reference


static func of_triangles(triangles: Array) -> ArrayMesh:
	var surface := _begin()
	for triangle in triangles:
		var corners: Array = triangle.corners
		var flat := Plane(corners[2], corners[1], corners[0]).normal
		for corner in [2, 1, 0]:
			surface.add_color(triangle.colours[corner] if "colours" in triangle else triangle.colour)
			surface.add_normal(triangle.normals[corner] if "normals" in triangle else flat)
			surface.add_vertex(corners[corner])
	return surface.commit() if triangles else null


static func of_rig(vertices: Array, indices: Array) -> ArrayMesh:
	if indices.empty():
		return null
	var surface := _begin()
	var last_joint := 0
	for vertex in vertices:
		last_joint = int(max(last_joint, vertex.joints.max()))
		surface.add_color(vertex.colour)
		surface.add_normal(vertex.normal)
		surface.add_bones(PoolIntArray(vertex.joints))
		surface.add_weights(PoolRealArray(vertex.weights))
		surface.add_vertex(vertex.position)
	for index in range(indices.size() - 1, -1, -1):
		surface.add_index(indices[index])
	var mesh := surface.commit()
	mesh.set_meta("joint_count", last_joint + 1)
	return mesh


static func _begin() -> SurfaceTool:
	var material := SpatialMaterial.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_material(material)
	return surface
