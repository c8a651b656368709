-- The physics step. Without `physics`, each mechanism moves as one body, on its owner, against
-- anchored scenery.

local Controllers = require("./Controllers")
local Datatypes = require("./Datatypes")
local Humanoids = require("./Humanoids")
local KillPlane = require("./KillPlane")
local Mechanism = require("./Mechanism")
local Movers = require("./Movers")
local Navigation = require("./Navigation")
local Node = require("./Node")
local Onlookers = require("./physics/Onlookers")
local Ownership = require("./Ownership")
local Queries = require("./Queries")
local Simulation = require("./physics/Simulation")

local CFrame, Vector3, toVector3 = Datatypes.CFrame, Datatypes.Vector3, Datatypes.toVector3

local Motion = {}

local LONGEST_STEP = 0.1 -- seconds; physics falls behind in a longer frame, as Roblox's does
local RISE_SPEED = 40 -- studs/s at which a Humanoid gets back to its HipHeight
local TOPPLE_SPEED = 4 -- rad/s
local FRICTION = 0.5

local UP, FLAT = vector.create(0, 1, 0), vector.create(1, 0, 1)
local ON_FEET, facing, legLength = Humanoids.ON_FEET, Humanoids.facing, Humanoids.legLength
local CARRIED = { Climbing = true, Swimming = true, Seated = true }

local function probe(mechanism, unit, length)
	local root = mechanism.root
	return Queries.cast(root.peer.scenery, mechanism.center, unit, length, Queries.isSolid, root)
end

local function walk(mechanism, humanoid, box, dt)
	local root, props, velocity = mechanism.root, humanoid.props, mechanism.velocity
	local height = legLength(humanoid, root) + box.half.y
	local reach = height + math.max(if humanoid.floor then box.half.y else 0, -velocity.y * dt)
	local floor, distance = probe(mechanism, -UP, reach + 0.01)
	local carried = floor and floor.mechanism.velocity or vector.zero
	if humanoid.state == "Jumping" then
		velocity = velocity * FLAT + UP * props.JumpPower
	end
	humanoid.floor = if velocity.y - carried.y < Humanoids.LIFT_OFF_SPEED then floor else nil
	local direction = Navigation.getWalkDirection(humanoid, root) * FLAT
	local effort = Humanoids.getMaxWalkAcceleration(humanoid, mechanism.mass)
	local change = (carried + direction * props.WalkSpeed - velocity) * FLAT
	mechanism.velocity = velocity + Movers.capped(change, effort * dt)

	local forward = facing(box)
	if box.y.y < 0.9999 then
		Mechanism.place(root, CFrame.lookAlong(toVector3(box.center), toVector3(forward)))
	end
	local turns = props.AutoRotate and direction ~= vector.zero
	mechanism.spin = UP
		* (if turns then vector.angle(forward, direction, UP) * Humanoids.TURN_RATE else 0)
	if not humanoid.floor then
		return 0
	end
	mechanism.velocity *= FLAT
	local lift = math.min(height - distance, RISE_SPEED * dt)
	return if math.abs(lift) > 1e-4 then lift else 0
end

-- Turns a limp body towards lying face down, or face up if it is going or leaning backwards.
local function topple(mechanism, box, dt)
	local forward = facing(box)
	local lean = if math.abs(box.z.y) > 0.02
		then box.z.y
		else vector.dot(mechanism.velocity, forward)
	local head = if lean >= 0 then forward else -forward
	local lying =
		CFrame.fromMatrix(Vector3.zero, toVector3(vector.cross(forward, UP)), toVector3(head))
	local gap = Movers.turnBetween(mechanism.root.props.CFrame, lying)
	local settled = vector.magnitude(gap) < 0.01
	mechanism.spin = if settled then vector.zero else Movers.capped(gap / dt, TOPPLE_SPEED)
end

-- Stops a body that nothing holds up at the floor, where it slides to rest.
local function land(mechanism, box, held, gravity, dt)
	local humanoid, velocity = mechanism.humanoid, mechanism.velocity
	local thickness = vector.dot(vector.abs(vector.create(box.x.y, box.y.y, box.z.y)), box.half)
	local legs = humanoid and not held and legLength(humanoid, mechanism.root) or 0
	local height = thickness + legs * math.max(box.y.y, 0)
	local reach = height + thickness - math.min(velocity.y, 0) * dt
	local floor, distance = probe(mechanism, -UP, reach)
	if not floor then
		return 0
	elseif humanoid and not held then
		topple(mechanism, box, dt)
	end
	-- Limp legs slow the fall, but never lift the body.
	local lift = math.clamp(distance, thickness, height) - distance
	if velocity.y * dt > lift + 1e-3 then
		return 0
	elseif not humanoid and not held then
		mechanism.spin = vector.zero
	end
	local slip = (floor.mechanism.velocity - velocity) * FLAT
	local grip = if held then 0 else FRICTION * gravity * dt
	mechanism.velocity = velocity * FLAT + Movers.capped(slip, grip)
	return if math.abs(lift) > 1e-4 then lift else 0
end

local function stopAtWalls(mechanism, box, dt)
	local travel = mechanism.velocity * FLAT * dt
	local length = vector.magnitude(travel)
	if length > 0 then
		local wall, _, normal = probe(mechanism, travel / length, length + box.half.z)
		if wall and normal.y < 0.5 then
			mechanism.velocity -= normal * vector.dot(mechanism.velocity, normal)
		end
	end
end

local function simulate(mechanism, gravity, dt)
	local root, humanoid = mechanism.root, mechanism.humanoid
	local state = humanoid and Humanoids.stance(humanoid)
	local box, lift = Queries.boxOf(root), 0
	if humanoid and not ON_FEET[state] then
		humanoid.floor = nil
	end
	if CARRIED[state] then
		mechanism.velocity = Navigation.getWalkDirection(humanoid, root) * humanoid.props.WalkSpeed
	elseif Queries.inWater(root.peer.world, box.center) then
		mechanism.velocity *= math.exp(-Humanoids.WATER_DRAG * dt)
	else
		mechanism.velocity -= UP * (gravity * dt)
	end
	if ON_FEET[state] then
		lift = walk(mechanism, humanoid, box, dt)
	end
	local held = Movers.apply(mechanism, dt)
	if not ON_FEET[state] and not CARRIED[state] then
		lift = land(mechanism, box, held, gravity, dt)
	end
	stopAtWalls(mechanism, box, dt)

	local travel, angle = mechanism.velocity * dt + UP * lift, vector.magnitude(mechanism.spin) * dt
	if travel == vector.zero and angle < 1e-6 then
		return false
	end
	local rotation = root.props.CFrame.Rotation
	if angle >= 1e-6 then
		rotation = (CFrame.fromAxisAngle(toVector3(mechanism.spin), angle) * rotation):Orthonormalize()
	end
	Mechanism.place(root, rotation + toVector3(mechanism.center + travel))
	return true
end

-- Shares the pushes that single assemblies were given, keeping momentum. Only the owner's count.
local function sharePushes(mechanism, mine)
	local change = vector.zero
	for _, assembly in mechanism.assemblies do
		if assembly.velocity and mine then
			change += (assembly.velocity - mechanism.velocity) * (assembly.mass / mechanism.mass)
		end
		assembly.velocity = nil
	end
	mechanism.velocity += change
	mechanism.pushed = nil
end

local function moveWhole(peer, dt)
	for _, mechanism in peer.mechanisms do
		local mine = Ownership.isMine(mechanism.root) and not mechanism.anchored
		local velocity, spin = mechanism.velocity, mechanism.spin
		if mechanism.pushed then
			sharePushes(mechanism, mine)
		end
		local gravity = peer.space.props.Gravity
		local moved = mine and dt > 0 and simulate(mechanism, gravity, dt)
		if moved or mechanism.velocity ~= velocity or mechanism.spin ~= spin then
			Node.mark(mechanism.root, "motion")
		end
	end
end

function Motion.step(peer, dt)
	Mechanism.refresh(peer)
	Mechanism.applyTransforms(peer)
	Controllers.afterScripts(peer)
	if peer.world.options.physics then
		Onlookers.show(peer)
		Simulation.step(peer, math.min(dt, LONGEST_STEP))
	else
		moveWhole(peer, math.min(dt, LONGEST_STEP))
	end
	for _, humanoid in if dt > 0 then peer.humanoids else {} do
		-- A state lasts until its owner has simulated it, and has searched for the floor.
		humanoid.isSimulated = Humanoids.isMine(humanoid)
	end
	KillPlane.removeFallenParts(peer)
end

return Motion
