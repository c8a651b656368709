-- Workspace.FallenPartsDestroyHeight: removes the assemblies that have fallen below it.

local Classes = require("./Classes")
local Humanoids = require("./Humanoids")
local Mechanism = require("./Mechanism")
local Node = require("./Node")

local KillPlane = {}

local DESTROY_HEIGHT = -500 -- studs

Classes.define("Workspace", {
	get = {
		FallenPartsDestroyHeight = function()
			return DESTROY_HEIGHT
		end,
		FallHeightEnabled = function()
			return true
		end,
	},
})

local function findFallenParts(peer)
	local parts = {}
	for _, mechanism in peer.mechanisms do
		local isNear = mechanism.center.y - mechanism.radius < DESTROY_HEIGHT
		for _, assembly in if isNear then mechanism.assemblies else {} do
			local root = assembly.root
			local isFallen = not root.props.Anchored and Mechanism.cframe(root).Y < DESTROY_HEIGHT
			if isFallen and not root.origin then -- the server removes what it has replicated
				table.move(assembly.parts, 1, #assembly.parts, #parts + 1, parts)
			end
		end
	end
	return parts
end

local function hasParts(model)
	for _, node in Node.subtree(model) do
		if node.class.isA.BasePart then
			return true
		end
	end
	return false
end

local function isRemovableModel(node)
	return node.class.name == "Model" and not Node.findCharacterClient(node) and not hasParts(node)
end

-- After the physics step. Parts are unparented, not destroyed, and so are the Models left empty.
function KillPlane.removeFallenParts(peer)
	Mechanism.refresh(peer)
	local parts, parents = findFallenParts(peer), {}
	for index, part in parts do
		parents[index] = part.parent or peer.space
	end
	for _, part in parts do
		if not part.destroyed then
			Node.setParent(part, nil)
		end
	end
	for _, parent in parents do
		while parent and isRemovableModel(parent) do
			local model = parent
			parent = model.parent
			Node.setParent(model, nil)
		end
		local humanoid = parent and Node.childOfClass(parent, "Humanoid")
		if humanoid then
			Humanoids.killIfNeckLost(humanoid)
		end
	end
end

return KillPlane
