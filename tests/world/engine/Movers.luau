--[[
	Mover constraints. Each makes a demand, which either kind of physics meets as far as its cap allows.

	A demand has a `part`, and a `spin` for it or a `velocity` for a `point` in it. It may act only
	along some `axes`. Its force or torque is at most `most`, and `mostAlong` each axis.
	With a `damping`, it is that multiple of the velocity error; otherwise it is whatever is needed.
]]

local Datatypes = require("./Datatypes")
local Mechanism = require("./Mechanism")
local Parts = require("./Parts")

local toNative = Datatypes.toNative

local Movers = {}

local function capped(change, limit)
	local size = vector.magnitude(change)
	return if size > limit then change * (limit / size) else change
end
Movers.capped = capped

local function unmodelled(mover, what)
	error(`the test world does not model {mover.class.name} with {what}`, 0)
end

local function inWorldSpace(mover, direction)
	local space = mover.props.RelativeTo.Name
	if space ~= "World" then
		direction = Parts.worldCFrame(mover.props[space]):VectorToWorldSpace(direction)
	end
	return toNative(direction)
end

local function push(mover, velocity, axes)
	local props = mover.props
	local demand = { velocity = velocity, axes = axes, most = math.huge }
	if props.RigidityEnabled or props.ForceLimitsEnabled == false then
		return demand
	elseif props.ForceLimitMode.Name == "Magnitude" then
		demand.most = props.MaxForce
	elseif axes then
		unmodelled(mover, "Plane mode and PerAxis limits")
	else
		demand.mostAlong = toNative(props.MaxAxesForce)
	end
	return demand
end

local function twist(props, spin)
	return { spin = spin, most = if props.RigidityEnabled then math.huge else props.MaxTorque }
end

-- The share of its error that an alignment closes each second.
local function rate(props, dt)
	return (if props.RigidityEnabled then 1 else 1 - math.exp(-props.Responsiveness * dt / 2)) / dt
end

local function alignmentGoal(props, ownGoal)
	if props.Mode.Name == "OneAttachment" then
		return ownGoal
	end
	return props.Attachment1 and Parts.worldCFrame(props.Attachment1)
end

-- The rotation from one frame to another, as an axis scaled by radians.
function Movers.turnBetween(from, to)
	local axis, angle = (to.Rotation * from.Rotation:Inverse()):Orthonormalize():ToAxisAngle()
	return toNative(axis) * (if angle > math.pi then angle - 2 * math.pi else angle)
end

local demandOf = {}

function demandOf.LinearVelocity(mover)
	local props = mover.props
	local mode = props.VelocityConstraintMode.Name
	if mode == "Vector" then
		return push(mover, inWorldSpace(mover, props.VectorVelocity))
	elseif mode == "Line" then
		unmodelled(mover, "Line mode")
	end
	local u = inWorldSpace(mover, props.PrimaryTangentAxis.Unit)
	local v = inWorldSpace(mover, props.SecondaryTangentAxis.Unit)
	return push(mover, u * props.PlaneVelocity.X + v * props.PlaneVelocity.Y, { u, v })
end

function demandOf.AngularVelocity(mover)
	return twist(mover.props, inWorldSpace(mover, mover.props.AngularVelocity))
end

function demandOf.AlignPosition(mover, dt)
	local props = mover.props
	local goal = alignmentGoal(props, Datatypes.CFrame.new(props.Position))
	if not goal then
		return nil
	end
	local gap = toNative(goal.Position - Parts.worldCFrame(props.Attachment0).Position)
	local limit = if props.RigidityEnabled then math.huge else props.MaxVelocity
	return push(mover, capped(gap * rate(props, dt), limit))
end

function demandOf.AlignOrientation(mover, dt)
	local props = mover.props
	if props.PrimaryAxisOnly or props.AlignType.Name ~= "AllAxes" then
		unmodelled(mover, "fewer than all axes")
	end
	local goal = alignmentGoal(props, props.CFrame)
	if not goal then
		return nil
	end
	local gap = Movers.turnBetween(Parts.worldCFrame(props.Attachment0), goal)
	local limit = if props.RigidityEnabled then math.huge else props.MaxAngularVelocity
	local demand = twist(props, capped(gap * rate(props, dt), limit))
	demand.holds = demand.most > 0
	return demand
end

function Movers.demands(mechanism, dt)
	local demands = {}
	for _, mover in mechanism.movers do
		local demand = mover.props.Enabled and demandOf[mover.class.name](mover, dt)
		if demand then
			local attachment = mover.props.Attachment0
			demand.part = Mechanism.holder(attachment)
			demand.point = toNative(Mechanism.mount(attachment).Position)
			table.insert(demands, demand)
		end
	end
	return demands
end

local function accelerate(mechanism, demand, dt)
	local change, perForce = demand.velocity - mechanism.velocity, dt / mechanism.mass
	if demand.axes then
		local u, v = table.unpack(demand.axes)
		change = u * vector.dot(change, u) + v * vector.dot(change, v)
	elseif demand.mostAlong then
		change = vector.clamp(change, -demand.mostAlong * perForce, demand.mostAlong * perForce)
	end
	mechanism.velocity += capped(change, demand.most * perForce)
end

-- Meets the demands on a body that moves as one. Returns whether one of them holds its orientation.
function Movers.apply(mechanism, dt)
	local held = false
	for _, demand in Movers.demands(mechanism, dt) do
		if demand.spin then
			local inertia = mechanism.mass * (mechanism.root.props.Size.Y / 2) ^ 2
			mechanism.spin += capped(demand.spin - mechanism.spin, demand.most / inertia * dt)
			held = held or demand.holds
		else
			accelerate(mechanism, demand, dt)
		end
	end
	return held
end

return Movers
