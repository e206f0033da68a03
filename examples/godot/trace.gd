extends Reference
# Writes down where Godot has its bodies and which lamps it shows. It asks DrivEngine nothing.

var _cars := File.new()
var _lamps := File.new()


func open(folder: String) -> bool:
	if _cars.open(folder.plus_file("trace.csv"), File.WRITE) != OK:
		return false
	if _lamps.open(folder.plus_file("lamps.csv"), File.WRITE) != OK:
		return false
	_cars.store_line("time,car,x,y,z,yaw,speed,length,width,physical")
	_lamps.store_line("frame,lane,colour")
	return true


# In the map's frame, as `drivengine run --trace` writes it: x is east, y north and z up.
func add_cars(time: float, cars: Array) -> void:
	for car in cars:
		var at: Vector3 = car.to_global(Vector3.DOWN * car.CENTRE_HEIGHT)
		var ahead: Vector3 = car.global_transform.basis.z
		var yaw := atan2(-ahead.z, ahead.x)
		var speed: float = car.linear_velocity.dot(ahead)
		var row := [time, car.id, at.x, -at.z, at.y, yaw, speed, car.length, car.width, 1]
		_cars.store_csv_line(PoolStringArray(row))


func add_lamps(frame: int, heads: Dictionary) -> void:
	for lane in heads:
		for colour in heads[lane].lamps:
			if heads[lane].lamps[colour].is_visible_in_tree():
				_lamps.store_csv_line(PoolStringArray([frame, lane, colour]))
