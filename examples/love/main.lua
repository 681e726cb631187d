-- Draws a map with LÖVE alone; the arrow keys pan. From this folder:
--   isogen --preset tycoon -o map.lua && love .
local map = require("map")

local batches = {}
local camera = { x = 0, y = (map.width + map.height) * map.tileheight / 4 }

local function tileset_of(gid)
  for index = #map.tilesets, 1, -1 do
    if gid >= map.tilesets[index].firstgid then return map.tilesets[index] end
  end
end

-- Puts the middle of a sprite's bottom at (x, y). Sprites of one image that follow each other are one batch.
local function add(gid, x, y)
  local set = tileset_of(gid)
  if #batches == 0 or batches[#batches]:getTexture() ~= set.texture then
    batches[#batches + 1] = love.graphics.newSpriteBatch(set.texture, 1000, "static")
  end
  local id, width, height = gid - set.firstgid, set.tilewidth, set.tileheight
  set.quad:setViewport(id % set.columns * width, math.floor(id / set.columns) * height, width, height)
  batches[#batches]:add(set.quad, x - width / 2, y - height)
end

function love.load()
  love.graphics.setDefaultFilter("nearest")
  for _, set in ipairs(map.tilesets) do
    set.texture = love.graphics.newImage(set.image)
    set.quad = love.graphics.newQuad(0, 0, 1, 1, set.texture:getDimensions())
  end
  for _, layer in ipairs(map.layers) do
    for index, gid in ipairs(layer.data or {}) do
      if gid > 0 then
        local x, y = (index - 1) % map.width, math.floor((index - 1) / map.width)
        add(gid, (x - y) * map.tilewidth / 2, (x + y + 2) * map.tileheight / 2 + layer.offsety)
      end
    end
    for _, object in ipairs(layer.objects or {}) do
      add(object.gid, object.x - object.y, (object.x + object.y) / 2)
    end
  end
end

function love.update(seconds)
  local function held(key) return love.keyboard.isDown(key) and 900 * seconds or 0 end
  camera.x = camera.x + held("right") - held("left")
  camera.y = camera.y + held("down") - held("up")
end

function love.draw()
  local width, height = love.graphics.getDimensions()
  love.graphics.translate(math.floor(width / 2 - camera.x), math.floor(height / 2 - camera.y))
  for _, batch in ipairs(batches) do love.graphics.draw(batch) end
end
