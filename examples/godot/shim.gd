extends Reference
# Loads shim/shim.c, whose comments give each procedure's arguments and rows.

signal failed(message)

var has_failed := false
var _native := GDNative.new()


func load_library() -> void:
	_native.library = load("res://shim.gdnlib")
	if not _native.initialize():
		_native = null
		_fail("libshim.so, or the SDK's library, cannot be loaded")


# Call it before the game ends, or Godot crashes as it exits.
func unload_library() -> void:
	if _native:
		_native.terminate()
		_native = null


# The procedure's rows. From the first failure on, there are none.
func invoke(procedure: String, arguments := []) -> Array:
	if has_failed:
		return []
	var result = _native.call_native("standard_varcall", "shim_" + procedure, arguments)
	if result is Array:
		return result
	_fail(result if result is String else "the shim has no procedure " + procedure)
	return []


func _fail(message: String) -> void:
	has_failed = true
	emit_signal("failed", message)
