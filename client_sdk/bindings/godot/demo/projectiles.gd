# A ball for each projectile.
extends MultiMeshInstance

const SMALLEST_RADIUS := 0.1

export var mesh: Mesh


func _ready() -> void:
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = mesh


func place(projectiles: Array) -> void:
	multimesh.instance_count = projectiles.size()
	for index in projectiles.size():
		var size := Vector3.ONE * max(projectiles[index].radius, SMALLEST_RADIUS)
		var placed := Transform(Basis().scaled(size), projectiles[index].position)
		multimesh.set_instance_transform(index, placed)
