extends SceneTree
## Draws map.tscn into godot.png, and answers questions.json in answers.json.

const Map: GDScript = preload("res://isogen_map.gd")


func _initialize() -> void:
	var asked: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://questions.json"))
	var scene: PackedScene = load("res://map.tscn")
	var map: Map = scene.instantiate()
	var view: SubViewport = SubViewport.new()
	view.size = Vector2i(_vector(asked["canvas"]))
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	RenderingServer.set_default_clear_color(Color.BLACK)
	root.add_child(view)
	view.add_child(map)
	map.position = _vector(asked["origin"])
	for _frame: int in 4:
		await physics_frame
		await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png("res://godot.png")

	var answers: Dictionary = {"heights": [], "picks": [], "paths": [], "tiles": []}
	for point: Array in asked["points"]:
		answers["heights"].append(map.height_at(_vector(point)))
	for pixel: Array in asked["pixels"]:
		answers["picks"].append(_pair(map.tile_at(_vector(pixel))))
	for ends: Array in asked["ends"]:
		var path: Array[Vector2i] = map.find_path(_vector(ends[0]), _vector(ends[1]))
		answers["paths"].append(path.map(_pair))
	for y: int in map.size.y:
		for x: int in map.size.x:
			answers["tiles"].append(_describe(map, Vector2i(x, y)))
	answers["hidden"] = []
	for step: int in [-1, 1]:
		answers["hidden"].append(await _is_hidden(view, map, step, _vector(asked["on_last_prop"])))
	FileAccess.open("res://answers.json", FileAccess.WRITE).store_string(JSON.stringify(answers))
	quit()


## Whether the frontmost prop hides, at this pixel, a large unit that stands a step in front of it.
func _is_hidden(view: SubViewport, map: Map, step: int, pixel: Vector2) -> bool:
	var prop: Sprite2D = map.get_node("Props").get_child(-1)
	var unit: Polygon2D = Polygon2D.new()
	unit.polygon = [Vector2(-300, 50), Vector2(300, 50), Vector2(0, -900)]
	unit.color = Color.MAGENTA
	unit.position = prop.position + Vector2.DOWN * step
	map.add_child(unit)
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	unit.free()
	return view.get_texture().get_image().get_pixelv(map.to_global(pixel)) != Color.MAGENTA


## What the tile set's custom data, the physics and the script each say of a tile.
func _describe(map: Map, tile: Vector2i) -> Dictionary:
	var found: Dictionary = {}
	for layer: TileMapLayer in map.get_node("Ground").get_children():
		var data: TileData = layer.get_cell_tile_data(tile)
		if data and data.get_custom_data("terrain"):
			for key: String in ["terrain", "walkable", "cost"]:
				found[key] = data.get_custom_data(key)
	var query: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
	query.position = map.to_global(map.project(Vector2(tile) + Vector2(0.45, 0.52)))
	found["solid"] = not map.get_world_2d().direct_space_state.intersect_point(query).is_empty()
	found["picked"] = map.tile_at(map.tile_position(tile)) == tile
	return found


func _vector(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])


func _pair(tile: Vector2i) -> Array:
	return [tile.x, tile.y]
