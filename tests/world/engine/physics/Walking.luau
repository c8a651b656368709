-- The forces with which a Humanoid hovers, stays upright and walks, as demands like a mover's.

local Datatypes = require("../Datatypes")
local Humanoids = require("../Humanoids")
local Mechanism = require("../Mechanism")
local Movers = require("../Movers")
local Navigation = require("../Navigation")
local Queries = require("../Queries")

local CFrame, Vector3, toVector3 = Datatypes.CFrame, Datatypes.Vector3, Datatypes.toVector3

local Walking = {}

Walking.MOST_DEMANDS = 4

local LIFT = 5000 -- studs/s^2 with which the legs can push

-- As recorded in Studio, each acceleration is stiffness * error - damping * velocity.
local WALK_DAMPING = 150
local HIP_STIFFNESS, HIP_DAMPING = 3000, 110
local FLOOR_TILT_STIFFNESS, AIR_TILT_STIFFNESS, SPIN_DAMPING = 7000, 5000, 100
local MAX_TILT_ACCELERATION = 4000 -- rad/s^2
local UP, FLAT = vector.create(0, 1, 0), vector.create(1, 0, 1)
local LEVEL = { vector.create(1, 0, 0), vector.create(0, 0, 1) }

-- The velocity, for each unit of error, at which a spring's damping balances its stiffness.
-- A target lasts for a whole frame, so it may not remove more than the whole error in `deltaTime`.
local function computeClosingRate(stiffness, damping, deltaTime)
	return math.min(stiffness / damping, 1 / deltaTime)
end

-- The moments of inertia of the assembly of `root` about its centre of mass, on the axes of `root`.
local function getInertia(root)
	local assembly = root.assembly
	if assembly.inertia then
		return assembly.inertia
	end
	local rootCFrame, moments = Mechanism.cframe(root), vector.zero
	local center = toVector3(Mechanism.centerOfMass(assembly))
	for _, part in assembly.parts do
		if Mechanism.weighs(part) then
			local offset = rootCFrame:VectorToObjectSpace(Mechanism.cframe(part).Position - center)
			local squares = offset * offset + part.props.Size * part.props.Size / 12
			moments += Datatypes.toNative(squares) * Mechanism.mass(part)
		end
	end
	assembly.inertia = vector.one * vector.dot(moments, vector.one) - moments
	return assembly.inertia
end

local function isFloor(part, root)
	return part.mechanism ~= root.mechanism and Queries.isSolid(part, root)
end

-- Finds the floor. Returns the velocity of that floor, and the upward speed that the legs want.
local function feel(mechanism, humanoid, root, box, dt)
	local peer, velocity = root.peer, mechanism.velocity
	local height = Humanoids.legLength(humanoid, root) + box.half.y
	local reach = height + math.max(if humanoid.floor then box.half.y else 0, -velocity.y * dt)
	local floor, distance, normal =
		Queries.cast(peer.mechanisms, box.center, -UP, reach + 0.01, isFloor, root)
	local carried = floor and Mechanism.velocityAt(floor, box.center - UP * distance)
	local rise = math.max(humanoid.floor and humanoid.rise or 0, 0)
	if not floor or velocity.y - carried.y > rise + Humanoids.LIFT_OFF_SPEED then
		humanoid.floor = nil
		return vector.zero, nil
	end
	-- No faster than gravity can stop it, so that rising is not a jump.
	local gap = height - distance
	local rate = computeClosingRate(HIP_STIFFNESS, HIP_DAMPING, dt)
	local closing = math.min(gap * rate, math.sqrt(peer.space.props.Gravity * math.abs(gap)))
	local climbing = -vector.dot((velocity - carried) * FLAT, normal) / math.max(normal.y, 0.5)
	humanoid.floor, humanoid.rise = floor, closing + climbing
	return carried, carried.y + humanoid.rise
end

local function stand(mechanism, humanoid, root, dt)
	local props, mass = humanoid.props, mechanism.mass
	if humanoid.state == "Jumping" then
		for _, assembly in mechanism.assemblies do
			assembly.velocity = assembly.velocity * FLAT + UP * props.JumpPower
		end
		mechanism.velocity = root.assembly.velocity
	end
	local box, direction = Queries.boxOf(root), Navigation.getWalkDirection(humanoid, root) * FLAT
	local carried, rise = feel(mechanism, humanoid, root, box, dt)

	local forward = Humanoids.facing(box)
	local upright = CFrame.lookAlong(Vector3.zero, toVector3(forward))
	local tiltStiffness = if rise then FLOOR_TILT_STIFFNESS else AIR_TILT_STIFFNESS
	local tiltRate = computeClosingRate(tiltStiffness, SPIN_DAMPING, dt)
	local isTurning = props.AutoRotate and direction ~= vector.zero
	local headingError = if isTurning then vector.angle(forward, direction, UP) else 0
	local inertia = getInertia(root)
	local tiltInertia = (inertia.x + inertia.z) / 2
	return {
		{
			part = root,
			spin = Movers.turnBetween(Mechanism.cframe(root), upright) * tiltRate,
			axes = LEVEL,
			damping = tiltInertia * SPIN_DAMPING,
			most = tiltInertia * MAX_TILT_ACCELERATION,
		},
		{
			part = root,
			spin = UP * headingError * Humanoids.TURN_RATE,
			axes = { UP },
			damping = inertia.y * SPIN_DAMPING,
			most = math.huge,
		},
		{
			part = root,
			velocity = carried + direction * props.WalkSpeed,
			axes = LEVEL,
			damping = mass * WALK_DAMPING,
			most = mass * Humanoids.getMaxWalkAcceleration(humanoid, mass),
		},
		rise and {
			part = root,
			velocity = UP * (rise + root.peer.space.props.Gravity / HIP_DAMPING), -- holds the weight
			damping = mass * HIP_DAMPING,
			axes = { UP },
			most = mass * LIFT,
			oneWay = true,
		},
	}
end

function Walking.demands(mechanism, dt)
	local humanoid = mechanism.humanoid
	local root = humanoid and Humanoids.rootOf(humanoid)
	if not root then
		return {}
	end
	local state = Humanoids.stance(humanoid)
	if Humanoids.ON_FEET[state] then
		return stand(mechanism, humanoid, root, dt)
	end
	humanoid.floor = nil
	local goal
	if state == "Climbing" or state == "Swimming" then
		goal = Navigation.getWalkDirection(humanoid, root) * humanoid.props.WalkSpeed
	elseif Queries.inWater(root.peer.world, mechanism.center) then
		goal = mechanism.velocity * math.exp(-Humanoids.WATER_DRAG * dt)
	end
	return { goal and { part = root, velocity = goal, most = mechanism.mass * LIFT } }
end

return Walking
