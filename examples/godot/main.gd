extends Spatial
# Puts the example together from its command line.

const Roads := preload("roads.gd")
const Shim := preload("shim.gd")
const Signals := preload("signals.gd")
const Trace := preload("trace.gd")
const Traffic := preload("traffic.gd")

const FRAMES_A_SAMPLE := 6  # of the trace

# Each is given as --name=value. With no seconds, it goes on for ever.
var _options := {"town": "res://town.baked", "cars": 30, "seed": 1, "seconds": 0, "trace": ""}
var _shim := Shim.new()
var _trace: Trace
var _traffic: Traffic
var _signals: Signals
var _frame := 0  # how many steps Godot's physics has made


func _ready() -> void:
	var problem := _read_options()
	if problem:
		_fail(problem)
		return
	var file := File.new()
	if file.open(_options.town, File.READ) != OK:
		_fail("cannot read " + _options.town)
		return
	_shim.connect("failed", self, "_fail")
	_shim.load_library()
	_shim.invoke("open", [_options["seed"], file.get_buffer(file.get_len())])
	_shim.invoke("populate", [_options.cars, _options.cars])
	if _shim.has_failed:
		return
	if _options.trace:
		_trace = Trace.new()
		if not _trace.open(_options.trace):
			_fail("cannot write into " + _options.trace)
			return
	_build()


func _exit_tree() -> void:
	_shim.unload_library()


# The problem with them, or "".
func _read_options() -> String:
	for argument in OS.get_cmdline_args():
		var parts: PoolStringArray = argument.trim_prefix("--").split("=", true, 1)
		if parts.size() < 2:
			continue  # one of Godot's own
		if not parts[0] in _options:
			return "there is no option --" + parts[0]
		if _options[parts[0]] is String:
			_options[parts[0]] = parts[1]
		elif parts[1].is_valid_integer() and int(parts[1]) >= 0:
			_options[parts[0]] = int(parts[1])
		else:
			return "--%s needs a whole number from 0, not %s" % Array(parts)
	return ""


func _build() -> void:
	_signals = Signals.new(_shim)
	_traffic = Traffic.new(_shim)
	_traffic.connect("stepped", self, "_on_step")
	add_child(Roads.new(_shim))
	add_child(_signals)
	add_child(_traffic)


# The camera follows the oldest car.
func _process(_dt: float) -> void:
	if _traffic and _traffic.get_child_count() > 0:
		var car: Spatial = _traffic.get_child(0)
		var eye := car.to_global(Vector3(0, 9, -20))
		$Camera.look_at_from_position(eye, car.to_global(Vector3(0, 0, 10)), Vector3.UP)


func _on_step() -> void:
	_signals.update()
	var rate := Engine.iterations_per_second
	if _trace and _frame % FRAMES_A_SAMPLE == 0:
		_trace.add_cars(float(_frame) / rate, _traffic.cars.values())
	if _trace and _frame % rate == 0:
		_trace.add_lamps(_frame, _signals.heads)
	if _options.seconds > 0 and _frame == _options.seconds * rate:
		_finish()
	_frame += 1


func _finish() -> void:
	var names := ["contacts", "red_light_violations", "recoveries", "rematches"]
	for row in _shim.invoke("stats"):
		var counts := {}
		for index in names.size():
			counts[names[index]] = row[index]
		print(to_json(counts))
	get_tree().quit()


func _fail(message: String) -> void:
	printerr("example: ", message)
	get_tree().quit(1)
