-- What a game does to a character's physics: it anchors, welds, re-owns and unparents it, and
-- removes its floor. A character is under one such hold at a time.

local roblox = require("@lune/roblox")

local Game = require("../Game")
local Meddle = require("../Meddle")
local Ownership = require("./Ownership")
local World = require("../engine/World")

local CFrame, Vector3 = World.CFrame, World.Vector3

local VEHICLE_SIZE = Vector3.new(6, 1, 6)
local PLATFORM_SIZE, PLATFORM_HEIGHT = Vector3.new(30, 1, 30), 10

local function releaseForWeld(playground, character)
	playground:letGo(character)
	playground:pastOf(character).wasWelded = true
	Ownership.forget(playground, character.HumanoidRootPart)
end

-- A limb that was cut off while the game's owner was set keeps that owner.
local function resetOwners(character)
	for _, part in character:GetChildren() do
		if part:IsA("BasePart") and part:CanSetNetworkOwnership() then
			part:SetNetworkOwnershipAuto()
		end
	end
end

local function getSetOwner(root)
	local isSet = root:CanSetNetworkOwnership() and not root:GetNetworkOwnershipAuto()
	return if isSet then root:GetNetworkOwner() else nil
end

-- `previousOwner` is the player who was set for `root` at the start of this frame's operation.
local function setOwner(playground, root, peer, previousOwner)
	local client = if peer == playground.world.server then nil else peer
	root:SetNetworkOwner(client and client.player)
	Ownership.forget(playground, root)
	-- Setting the player who has it on loan changes nothing that a script can read.
	if not (client and client.player == previousOwner) then
		Ownership.expect(playground, root, client)
	end
end

return function(define)
	for _, hold in { "anchor", "weld" } do
		define(hold, 2, function(playground, character)
			releaseForWeld(playground, character)
			playground.holds[character] = Meddle[hold](playground.world, character)
		end)
	end

	define("give to", 5, function(playground, character)
		local root, peer = character.HumanoidRootPart, playground:pick(Game.peers(playground.world))
		local previousOwner = getSetOwner(root)
		playground:letGo(character)
		setOwner(playground, root, peer, previousOwner or getSetOwner(root))
		local function resetOwner()
			Ownership.forget(playground, root)
			resetOwners(character)
		end
		playground.holds[character], playground.disown[character] = resetOwner, resetOwner
		return peer.name
	end)

	define("weld to", 2, function(playground, character)
		local carrier = playground:pick(playground:characters())
		if carrier == character then
			return "nobody"
		end
		releaseForWeld(playground, character)
		releaseForWeld(playground, carrier)
		local unweld =
			Meddle.weldTo(playground.world, character, carrier.HumanoidRootPart, CFrame.identity)
		local function putDown()
			playground.holds[character], playground.holds[carrier] = nil, nil
			unweld()
		end
		playground.holds[character], playground.holds[carrier] = putDown, putDown
		return carrier
	end)

	define("weld to a vehicle of", 2, function(playground, character)
		local world, root = playground.world, character.HumanoidRootPart
		local peer = playground:pick(Game.peers(world))
		releaseForWeld(playground, character)
		local cframe = CFrame.new(root.Position * Vector3.new(1, 0, 1) + Vector3.yAxis * 0.5)
		local vehicle = world:block(cframe, VEHICLE_SIZE, { Anchored = false })
		local unweld = Meddle.weldTo(world, character, vehicle, CFrame.new(0, 3.5, 0))
		setOwner(playground, vehicle, peer, getSetOwner(vehicle))
		local function resetOwner()
			resetOwners(character)
		end
		playground.disown[character] = resetOwner
		playground.holds[character] = function()
			Ownership.forget(playground, vehicle)
			unweld()
			vehicle:Destroy()
			resetOwner()
		end
		return peer.name
	end)

	define("put on a platform", 2, function(playground, character)
		local position = playground:place() + Vector3.yAxis * PLATFORM_HEIGHT
		playground:letGo(character)
		table.insert(
			playground.platforms,
			playground.world:block(CFrame.new(position), PLATFORM_SIZE)
		)
		local own = playground.world:owner(character):find(character)
		if own then
			own:PivotTo(CFrame.new(position + Vector3.yAxis * 8))
		end
	end)

	define("remove the floors", 2, function(playground)
		playground:removePlatforms()
	end)

	define("unparent", 2, function(playground, character)
		local world, seconds = playground.world, playground:pick({ 0, 1 / 60, 0.3 })
		local storage = if playground:chance(0.5) then world.server.game.ServerStorage else nil
		if playground.hidden[character] then
			return "not while it is streamed out"
		elseif playground:pastOf(character).wasWelded then
			playground:letGo(character)
		end
		character.Parent = storage
		world:step(seconds)
		character.Parent = world.server.workspace
		local root = character.HumanoidRootPart
		if root:CanSetNetworkOwnership() and root:GetNetworkOwnershipAuto() then
			Ownership.forget(playground, root) -- the engine need not keep an owner outside Workspace
		end
		return `to {storage}`, seconds
	end)

	-- The ending compares the character with an idle twin that had the same writes.
	define("write a property", 2, function(playground, character)
		local friction = playground:between(0.1, 1)
		local function writeFriction(model)
			model.HumanoidRootPart.CustomPhysicalProperties =
				roblox.PhysicalProperties.new(1, friction, 0)
		end
		table.insert(playground:pastOf(character).maimings, writeFriction)
		writeFriction(character)
		return friction
	end)

	define("let go", 8, function(playground, character)
		playground:letGo(character)
	end)
end
