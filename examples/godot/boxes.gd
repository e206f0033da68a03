extends Reference
# The example's only art.


static func make(size: Vector3, colour: Color, glows := false) -> MeshInstance:
	var box := MeshInstance.new()
	box.mesh = CubeMesh.new()
	box.mesh.size = size
	box.material_override = SpatialMaterial.new()
	box.material_override.albedo_color = colour
	box.material_override.flags_unshaded = glows
	return box
