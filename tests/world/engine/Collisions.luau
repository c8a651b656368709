-- The CanCollide values that a Humanoid writes to its torso and limbs, on each peer for itself.

local Node = require("./Node")

local Collisions = {}

local LIMB_COLLISION_STATES = {
	Physics = true,
	FallingDown = true,
	Ragdoll = true,
	Flying = true,
	Swimming = true,
	Dead = true,
}

-- The CanCollide that `state` gives the part named `partName`, or nil if it gives none.
local function getStateCollision(state, partName)
	if string.find(partName, "Torso$") then
		return state ~= "Jumping"
	elseif string.find(partName, "^Left.") or string.find(partName, "^Right.") then
		return LIMB_COLLISION_STATES[state] == true
	end
	return nil
end

local function hasSingleCollider(humanoid)
	return (humanoid.origin or humanoid).singleCollider == true
end

local function applyState(humanoid, part)
	local canCollide = getStateCollision(humanoid.state, part.props.Name)
	if canCollide ~= nil and humanoid.props.EvaluateStateMachine then
		Node.set(part, "CanCollide", canCollide and not hasSingleCollider(humanoid), true)
	end
end

-- Call when `humanoid` changes state or enters Workspace. A script's write lasts until then.
function Collisions.applyToBody(humanoid)
	for _, part in humanoid.parent.children do
		if part.class.isA.BasePart then
			applyState(humanoid, part)
		end
	end
end

-- Call when the ancestry of `part` changes.
function Collisions.applyToNewPart(part)
	local humanoid = part.inWorkspace and Node.childOfClass(part.parent, "Humanoid")
	if humanoid then
		applyState(humanoid, part)
	end
end

-- Before PreSimulation. Roblox does not say how long a write to a Single Collider avatar lasts.
function Collisions.resetSingleCollider(humanoid)
	if hasSingleCollider(humanoid) then
		Collisions.applyToBody(humanoid)
	end
end

return Collisions
