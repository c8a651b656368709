-- Network ownership: which peer simulates a mechanism.

local Authority = require("./Authority")
local Classes = require("./Classes")
local Mechanism = require("./Mechanism")
local Node = require("./Node")
local Proxy = require("./Proxy")

local Ownership = {}

local SERVER_WRITE_HOLD = 3 -- seconds for which a server's write suspends automatic ownership

-- The client whose player's character is in `mechanism`, or nil.
local function findCharacterClient(mechanism)
	local character = mechanism.humanoid and mechanism.humanoid.parent
	return character and Node.findCharacterClient(character)
end

local function automaticOwner(mechanism)
	local world, characterClient = mechanism.root.peer.world, findCharacterClient(mechanism)
	if Authority.isOn(world.server) then
		return nil
	elseif characterClient then
		return if mechanism.humanoid.state == "Dead" then nil else characterClient
	elseif world.now < (mechanism.root.heldByServerUntil or 0) then
		return nil
	end
	local nearest, distance = nil, world.options.autoOwnerRange
	for _, client in world.clients do
		local character = client.playerNode.props.Character
		local root = distance > 0 and character and character.props.PrimaryPart
		local away = root and vector.magnitude(Mechanism.of(root).center - mechanism.center)
		if away and away < distance and not Node.inCamera(mechanism.root) then
			nearest, distance = client, away
		end
	end
	return nearest
end

-- On the server: settles and returns the client that owns a mechanism, or nil for the server.
function Ownership.resolve(mechanism)
	local root, owner = mechanism.root, nil
	if root.chosenOwner and root.chosenOwner.gone then
		root.chosenOwner = nil
	end
	if not mechanism.anchored and root.chosenOwner == nil then
		owner = automaticOwner(mechanism)
	elseif not mechanism.anchored and not root.chosenOwner.isServer then
		owner = root.chosenOwner
	end
	if root.owner ~= owner then
		root.owner = owner
		Node.mark(root, "owner")
	end
	return owner
end

-- Call when `humanoid` dies. The server takes a player's character, whoever was chosen to own it.
function Ownership.reclaimCorpse(humanoid, root)
	if humanoid.peer.isServer and root and Node.findCharacterClient(humanoid.parent) then
		Mechanism.of(root).root.chosenOwner = nil
	end
end

-- Call before a script changes the CFrame or velocity of `part`. The server's write takes it from an
-- automatic owner, unless it belongs to a player's character. Further writes do not extend that.
function Ownership.onMotionWritten(part)
	if not (part.peer.isServer and part.inWorkspace) then
		return
	end
	local mechanism = Mechanism.of(part)
	local isAutomatic = Ownership.resolve(mechanism) and mechanism.root.chosenOwner == nil
	if isAutomatic and not findCharacterClient(mechanism) then
		mechanism.root.heldByServerUntil = part.peer.world.now + SERVER_WRITE_HOLD
		Ownership.resolve(mechanism)
	end
end

-- Whether a script has moved the mechanism of `part` since the server last replicated. The owner's
-- motion must not overwrite that CFrame before it is sent.
function Ownership.hasUnsentTeleport(part)
	for _, teleported in part.peer.teleportedParts do
		if Mechanism.of(teleported) == Mechanism.of(part) then
			return true
		end
	end
	return false
end

-- Whether this peer simulates the part, as far as it has been told.
function Ownership.isMine(part)
	local mechanism = Mechanism.of(part)
	if part.peer.isServer then
		return Ownership.resolve(mechanism) == nil
	end
	local root = mechanism.root
	return not root.origin or (root.owner == part.peer and not mechanism.anchored)
end

-- With `physics`: whether this peer has any of a mechanism to move.
function Ownership.simulates(mechanism)
	for _, assembly in mechanism.assemblies do
		if not assembly.root.props.Anchored then
			return Ownership.isMine(mechanism.root)
		end
	end
	return false
end

local function canSet(part)
	assert(part.peer.isServer, "Network Ownership API can only be called from the Server.")
	assert(
		not Authority.isOn(part.peer),
		"Network Ownership API cannot be used under server authority."
	)
	if not part.inWorkspace then
		return false, "Network Ownership API cannot be used on a part outside Workspace."
	end
	Mechanism.of(part)
	if part.assembly.root.props.Anchored then
		return false,
			"Network Ownership API cannot be called on Anchored parts or parts welded to Anchored parts."
	end
	return true
end

local function checked(part)
	assert(canSet(part))
	return Mechanism.of(part)
end

Classes.define("BasePart", {
	methods = {
		CanSetNetworkOwnership = canSet,
		SetNetworkOwner = function(part, player)
			local owner = if player then Proxy.node(player, part.peer).client else part.peer
			checked(part).root.chosenOwner = assert(owner, "SetNetworkOwner takes a Player or nil")
			if player then
				part.mechanism.root.heldByServerUntil = nil
			end
			Ownership.resolve(part.mechanism)
		end,
		SetNetworkOwnershipAuto = function(part)
			checked(part).root.chosenOwner = nil
		end,
		GetNetworkOwner = function(part)
			local owner = Ownership.resolve(checked(part))
			return Proxy.of(owner and owner.playerNode)
		end,
		GetNetworkOwnershipAuto = function(part)
			Ownership.resolve(checked(part))
			return part.mechanism.root.chosenOwner == nil
		end,
	},
})

return Ownership
