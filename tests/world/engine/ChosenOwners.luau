-- What becomes of an owner chosen by SetNetworkOwner when mechanisms join, split or are anchored.
-- A player's character is exempt: its root part keeps the chosen owner.

local Node = require("./Node")

local ChosenOwners = {}

local AUTOMATIC = false

local function isTracked(mechanism)
	local root, character = mechanism.root, mechanism.humanoid and mechanism.humanoid.parent
	return root.peer.isServer
		and root.inWorkspace
		and not (character and Node.findCharacterClient(character))
end

-- Call as `mechanism` is dissolved: each part records the owner that was chosen for it.
function ChosenOwners.record(mechanism)
	if mechanism.tracksChosenOwner then
		for _, part in mechanism.parts do
			part.previousOwner = mechanism.root.chosenOwner or AUTOMATIC
		end
	end
end

-- Call once `mechanism` is built. Its chosen owner is the one that all its parts had, if any.
-- A part that has just entered Workspace has no say.
function ChosenOwners.inherit(mechanism)
	mechanism.tracksChosenOwner = isTracked(mechanism)
	local owner = nil
	for _, part in mechanism.parts do
		if part.previousOwner ~= nil then
			owner = (owner == nil or owner == part.previousOwner) and part.previousOwner
		end
		part.previousOwner = nil
		if mechanism.tracksChosenOwner then
			part.chosenOwner = nil
		end
	end
	local isHeld = mechanism.anchored and #mechanism.assemblies == 1
	if mechanism.tracksChosenOwner and owner and not isHeld then
		mechanism.root.chosenOwner = owner
	elseif isHeld then
		mechanism.root.chosenOwner = nil
	end
end

return ChosenOwners
