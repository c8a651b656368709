--!strict
-- Detects joints between a character and parts outside it, such as a vehicle or a carrier.

local Rig = require("../Rig")

-- A part that physics ignores, such as an arrow in the body, or one of RagdollMass's weights.
local function isInert(part: BasePart): boolean
	if part:IsDescendantOf(workspace.Terrain) then
		return true
	end
	local model = part:FindFirstAncestorOfClass("Model")
	local isOfCharacter = model ~= nil and model:FindFirstChildOfClass("Humanoid") ~= nil
	return part.Massless and not (part.CanCollide or isOfCharacter)
end

local function isExternal(part: BasePart, model: Model): boolean
	return not (part:IsDescendantOf(model) or isInert(part))
end

local function hasExternalPart(assemblyPart: BasePart, model: Model): boolean
	if isExternal(assemblyPart, model) then
		return true
	end
	for _, part in assemblyPart:GetConnectedParts(true) do
		if isExternal(part :: BasePart, model) then
			return true
		end
	end
	return false
end

local function isMovableExternal(attachment: Attachment?, model: Model): boolean
	local part = attachment and attachment:FindFirstAncestorWhichIsA("BasePart")
	if not part or part:IsDescendantOf(model) then
		return false
	end
	local assemblyRoot = part.AssemblyRootPart
	if not assemblyRoot or assemblyRoot.Anchored then
		return false
	end
	return hasExternalPart(part, model)
end

-- Returns the parts of `model`, and the parts outside it that share their assemblies.
local function collectParts(model: Model): { [BasePart]: boolean }
	local parts = {}
	for _, descendant in model:GetDescendants() do
		if descendant:IsA("BasePart") and not parts[descendant] then
			parts[descendant] = true
			for _, part in descendant:GetConnectedParts(true) do
				parts[part :: BasePart] = true
			end
		end
	end
	return parts
end

local ExternalJoints = {}

--- Returns whether the assembly of `root`, or of a loose limb of `rig`, has a part outside `model`.
function ExternalJoints.isWelded(model: Model, root: BasePart, rig: Rig.Rig?): boolean
	if hasExternalPart(root, model) then
		return true
	end
	local limbs: { Rig.Limb } = if rig then rig.Limbs else {}
	for _, limb in limbs do
		if limb.Loosened and hasExternalPart(limb.Part, model) then
			return true
		end
	end
	return false
end

--- Returns whether a constraint, such as a rope, links `model` to an unanchored part outside it.
--- The two are then one mechanism, with one network owner. This reads every joint of `model`.
function ExternalJoints.isLinked(model: Model): boolean
	for part in collectParts(model) do
		for _, joint in part:GetJoints() do
			if
				joint:IsA("Constraint")
				and (
					isMovableExternal(joint.Attachment0, model)
					or isMovableExternal(joint.Attachment1, model)
				)
			then
				return true
			end
		end
	end
	return false
end

return table.freeze(ExternalJoints)
