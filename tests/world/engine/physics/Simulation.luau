-- The physics step of a world with `physics`: a peer hands the mechanisms that it owns to the
-- solver, in islands of those that are near enough to meet.

local Datatypes = require("../Datatypes")
local Mechanism = require("../Mechanism")
local Movers = require("../Movers")
local Node = require("../Node")
local Ownership = require("../Ownership")
local Proxy = require("../Proxy")
local Queries = require("../Queries")
local Shape = require("./Shape")
local Solver = require("./Solver")
local Walking = require("./Walking")

local CFrame = Datatypes.CFrame

local Simulation = {}

local RATE = 240 -- steps a second
local STILL = 0.002 -- studs/s and rad/s under which a whole island sleeps
local ALL_AXES = { vector.create(1, 0, 0), vector.create(0, 1, 0), vector.create(0, 0, 1) }
local ASSEMBLY = "<" .. string.rep("f", 13)

-- Packing. The rows are named in solver/scene.py.

local function floats(...)
	return string.pack("<" .. string.rep("f", select("#", ...)), ...)
end

local function triple(value)
	return floats(value.x, value.y, value.z)
end

local NO_DRIVE = floats(CFrame.identity:GetComponents()) .. floats(0, 0, 0)

local function packDrive(link)
	local joint = link and link.loose and link.joint
	if not (joint and joint.class.isA.AnimationConstraint) then
		return NO_DRIVE
	end
	local props = joint.props
	local target = link.c0 * props.Transform * link.c1Inverse
	return floats((if link.reversed then target:Inverse() else target):GetComponents())
		.. floats(
			props.AngularStrength,
			props.AngularDamping,
			math.min(props.MaxTorque, Shape.UNLIMITED)
		)
end

local function packPart(part, isObstacle)
	local link = if isObstacle then nil else part.link
	local frame = if link and not link.loose then Mechanism.offset(link) else Mechanism.cframe(part)
	local velocity = if isObstacle
		then Mechanism.velocityAt(part, Queries.boxOf(part).center)
		else part.assembly.velocity
	return floats(frame:GetComponents())
		.. floats(if part.props.CanCollide then 1 else 0)
		.. triple(velocity)
		.. triple(part.assembly.spin)
		.. packDrive(link)
end

local function packDemand(demand, places)
	local axes, unlimited = demand.axes or ALL_AXES, vector.one * Shape.UNLIMITED
	return floats(places[demand.part], if demand.spin then 1 else 0, if demand.oneWay then 1 else 0)
		.. floats(math.min(demand.most, Shape.UNLIMITED), demand.damping or 0)
		.. triple(vector.min(demand.mostAlong or unlimited, unlimited))
		.. triple(demand.point or vector.zero)
		.. triple(demand.spin or demand.velocity)
		.. triple(axes[1] or vector.zero)
		.. triple(axes[2] or vector.zero)
		.. triple(axes[3] or vector.zero)
end

-- Islands

local function reach(mechanism, dt)
	return mechanism.radius + vector.magnitude(mechanism.velocity) * dt
end

local function areNear(a, b, dt)
	return vector.magnitude(a.center - b.center) < reach(a, dt) + reach(b, dt)
end

-- Takes one island out of `mine`.
local function takeIsland(mine, dt)
	local island = { table.remove(mine) }
	for _, member in island do
		for index = #mine, 1, -1 do
			if areNear(member, mine[index], dt) then
				table.insert(island, table.remove(mine, index))
			end
		end
	end
	return island
end

local function obstaclesNear(island, others, dt)
	local obstacles = {}
	for _, member in island do
		for _, other in others do
			for _, part in if areNear(member, other, dt) then other.parts else {} do
				local near = part.props.CanCollide
					and Queries.distanceTo(Queries.boxOf(part), member.center)
						< reach(member, dt)
				if near and not table.find(obstacles, part) then
					table.insert(obstacles, part)
				end
			end
		end
	end
	return obstacles
end

-- The solver's scene for an island: the last frame's, unless its shape has changed.
local function sceneFor(old, island, obstacles, movers)
	local key = { island[1].root.peer.world.edits, movers }
	for _, mechanism in island do
		table.insert(key, mechanism.id)
	end
	for _, part in obstacles do
		table.insert(key, `{part.mechanism.id}.{table.find(part.mechanism.parts, part)}`)
	end
	key = table.concat(key, " ")
	if old and old.key == key then
		return old
	end
	local parts, places, shape = Shape.describe(island, obstacles, movers)
	local scene = if old and old.shape == shape then old else Solver.scene(shape)
	scene.key, scene.parts, scene.places, scene.moving = key, parts, places, #parts - #obstacles
	return scene
end

-- Stepping

local function move(island, reply)
	local at, moves, still = 1, {}, true
	for _, mechanism in island do
		for _, assembly in mechanism.assemblies do
			local x, y, z, qw, qx, qy, qz, vx, vy, vz, wx, wy, wz
			x, y, z, qw, qx, qy, qz, vx, vy, vz, wx, wy, wz, at = string.unpack(ASSEMBLY, reply, at)
			if not assembly.root.props.Anchored then
				local velocity, spin = vector.create(vx, vy, vz), vector.create(wx, wy, wz)
				still = still and vector.magnitude(velocity) + vector.magnitude(spin) < STILL
				still = still and vector.magnitude(assembly.velocity) < STILL
				local cframe = CFrame.new(x, y, z, qx, qy, qz, qw)
				table.insert(moves, { assembly.parts[1], cframe, velocity, spin })
			end
		end
	end
	for _, entry in moves do
		local part = entry[1]
		if still then
			Mechanism.setMotion(part, vector.zero, vector.zero)
		else
			Mechanism.place(part, entry[2])
			Mechanism.setMotion(part, entry[3], entry[4])
		end
	end
	return at, still
end

local function advance(old, island, others, steps, touching)
	local dt, demands, room = steps / RATE, {}, 0
	for _, mechanism in island do
		for _, some in { Walking.demands(mechanism, dt), Movers.demands(mechanism, dt) } do
			table.move(some, 1, #some, #demands + 1, demands)
		end
		room += #mechanism.movers + (if mechanism.humanoid then Walking.MOST_DEMANDS else 0)
	end
	local obstacles = obstaclesNear(island, others, dt)
	local scene, rows = sceneFor(old, island, obstacles, room), {}
	for index, part in scene.parts do
		rows[index] = packPart(part, index > scene.moving)
	end
	local nothing = { part = scene.parts[1], velocity = vector.zero, axes = {}, most = 0 }
	for index = 1, room do
		table.insert(rows, packDemand(demands[index] or nothing, scene.places))
	end

	local request, gravity = table.concat(rows), island[1].root.peer.space.props.Gravity
	if request .. gravity ~= scene.asleepIn then
		local reply = Solver.advance(scene, request, steps, gravity)
		local at, still = move(island, reply)
		scene.asleepIn = still and request .. gravity
		scene.contacts = string.sub(reply, at + #obstacles * string.packsize(ASSEMBLY))
	end
	for at = 1, #scene.contacts, 8 do
		local first, second = string.unpack("<ff", scene.contacts, at)
		table.insert(touching, { scene.parts[first + 1], scene.parts[second + 1] })
	end
	return scene
end

-- Fires an event on both parts of each of `contacts` that is not among `known`.
local function announce(event, contacts, known)
	local partners = {}
	for _, pair in known do
		for side, part in pair do
			partners[part] = partners[part] or {}
			partners[part][pair[3 - side]] = true
		end
	end
	for _, pair in contacts do
		local a, b = pair[1], pair[2]
		if not (partners[a] and partners[a][b]) and a.props.CanTouch and b.props.CanTouch then
			Node.fire(a, event, Proxy.of(b))
			Node.fire(b, event, Proxy.of(a))
		end
	end
end

function Simulation.step(peer, dt)
	peer.owedSteps = (peer.owedSteps or 0) + dt * RATE
	local steps = math.floor(peer.owedSteps + 1e-3)
	peer.owedSteps -= steps
	if steps == 0 then
		return
	end
	local mine, others, scenes, touching = {}, {}, {}, {}
	for _, mechanism in peer.mechanisms do
		table.insert(if Ownership.simulates(mechanism) then mine else others, mechanism)
	end
	while mine[1] do
		local island = takeIsland(mine, dt)
		scenes[island[1].root] =
			advance(peer.scenes[island[1].root], island, others, steps, touching)
	end
	for root, scene in peer.scenes do
		if scenes[root] ~= scene then
			Solver.forget(scene)
		end
	end
	local before = peer.touching
	peer.scenes, peer.touching = scenes, touching
	announce("Touched", touching, before)
	announce("TouchEnded", before, touching)
end

return Simulation
