# Follows one actor. Its origin is at the feet, and it faces +z, as a glTF model does. For a look of
# your own, make a scene with this at its root and give that to RiposteWorld.
class_name RiposteActor
extends Spatial

# Shows the rig's own mesh, as the SDK poses it; or without a rig, a capsule.
export var shows_default_look := true

# As RiposteClient.get_actor gives it, this frame.
var info := {}

var _skeleton: Skeleton


# Of a mesh that meshes.gd has made.
func show_rig(mesh: Mesh) -> void:
	_skeleton = Skeleton.new()
	for joint in mesh.get_meta("joint_count"):
		_skeleton.add_bone(str(joint))
	var shape := MeshInstance.new()
	shape.mesh = mesh
	_skeleton.add_child(shape)
	add_child(_skeleton)


func show_capsule() -> void:
	var shape := MeshInstance.new()
	shape.mesh = CapsuleMesh.new()
	shape.mesh.radius = info.radius
	shape.mesh.mid_height = max(info.height - 2 * info.radius, 0.01)
	shape.transform = Transform(Basis(Vector3.RIGHT, PI / 2), Vector3.UP * info.height / 2)
	add_child(shape)


func follow(client: Node, newest: Dictionary) -> void:
	info = newest
	transform = Transform(Basis(info.rotation), info.position)
	visible = not info.is_stowed
	if _skeleton:
		_pose(client.get_skinning(info.id))


# Each joint is a bone without a parent or a rest, so its pose is its skinning matrix.
func _pose(skinning: Array) -> void:
	for joint in min(skinning.size(), _skeleton.get_bone_count()):
		_skeleton.set_bone_pose(joint, skinning[joint])
