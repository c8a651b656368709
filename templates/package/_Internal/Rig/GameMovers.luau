--!strict
-- Tracks the movers that the game has put in a character, and how hard they can push it.

local Rig = require("../Rig")
local UndoLog = require("./UndoLog")

local HORIZONTAL = Vector3.new(1, 0, 1)

-- Not a product with HORIZONTAL, since a component of `force` can be infinite.
local function getHorizontalForce(force: Vector3): number
	return math.max(math.abs(force.X), math.abs(force.Z))
end

local function getForceLimit(mover: any): number
	if mover.ForceLimitMode == Enum.ForceLimitMode.PerAxis then
		return getHorizontalForce(mover.MaxAxesForce)
	end
	return mover.MaxForce
end

local function getMaxForce(mover: any): number
	return getHorizontalForce(mover.MaxForce)
end

local function getForce(mover: any): number
	return getHorizontalForce(mover.Force)
end

-- By class: the highest horizontal force of a mover.
local FORCE_GETTERS: { [string]: (mover: any) -> number } = {
	LinearVelocity = function(mover)
		local isLine = mover.VelocityConstraintMode == Enum.VelocityConstraintMode.Line
		if isLine and mover.LineDirection * HORIZONTAL == Vector3.zero then
			return 0
		end
		return if mover.ForceLimitsEnabled then getForceLimit(mover) else math.huge
	end,
	AlignPosition = function(mover)
		return if mover.RigidityEnabled then math.huge else getForceLimit(mover)
	end,
	LineForce = function(mover)
		return math.abs(mover.Magnitude)
	end,
	RocketPropulsion = function(mover)
		return mover.MaxThrust
	end,
	VectorForce = getForce,
	BodyForce = getForce,
	BodyThrust = getForce,
	BodyPosition = getMaxForce,
	BodyVelocity = getMaxForce,
}

-- A mover on another assembly inside the character, such as a pet, does not move the character.
local function isPushingRoot(mover: Instance, root: BasePart): boolean
	local target: Instance? = mover
	if mover:IsA("Constraint") then
		target = if mover.Enabled then mover.Attachment0 else nil
	end
	local part = target and target:FindFirstAncestorWhichIsA("BasePart")
	return part ~= nil and part.AssemblyRootPart == root.AssemblyRootPart
end

export type GameMovers = { Movers: { [Instance]: boolean }, Mass: number }

local GameMovers = {}

--- Tracks the movers in `rig` other than `ownMover`, until `log` is undone.
function GameMovers.track(log: UndoLog.UndoLog, rig: Rig.Rig, ownMover: Instance?): GameMovers
	local movers: { [Instance]: boolean } = {}
	local function onAdded(instance: Instance)
		if FORCE_GETTERS[instance.ClassName] and instance ~= ownMover then
			movers[instance] = true
		end
	end
	for _, descendant in rig.Model:GetDescendants() do
		onAdded(descendant)
	end
	UndoLog.listen(log, rig.Model.DescendantAdded:Connect(onAdded))
	return { Movers = movers, Mass = rig.Root.AssemblyMass }
end

--- The highest horizontal acceleration, in studs/s², that an active mover can give `rig`.
function GameMovers.getMaxAcceleration(tracked: GameMovers, rig: Rig.Rig): number
	local maxForce = 0
	for mover in tracked.Movers do
		if not mover:IsDescendantOf(rig.Model) then
			tracked.Movers[mover] = nil
		elseif isPushingRoot(mover, rig.Root) then
			maxForce = math.max(maxForce, FORCE_GETTERS[mover.ClassName](mover))
		end
	end
	return maxForce / tracked.Mass
end

return table.freeze(GameMovers)
