extends Node
# A signal head for each of the network's lights.

const SignalHead := preload("signal_head.gd")

var heads := {}  # by lane

var _shim: Reference


func _init(shim: Reference) -> void:
	_shim = shim
	for row in shim.invoke("lights"):
		heads[row[0]] = SignalHead.new(row[1], row[2], row[3])
		add_child(heads[row[0]])


# Call it after each step.
func update() -> void:
	for row in _shim.invoke("read_signals"):
		heads[row[0]].show_colour(row[1])
