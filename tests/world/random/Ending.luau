-- How every seeded game must end, once the game has let go of everything.

local Body = require("../Body")
local Check = require("../Check")
local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local LONGEST_REACTION = 25 -- seconds: a built-in preset's stumble, fall and get-up
local LONGEST_LAG = 2.5 -- seconds: a hitch, and a skewed round trip
local SERVER_HOLD = 3 -- seconds for which the engine keeps an NPC that the server has taken

local Ending = {}

local function living(playground)
	local found = {}
	for _, character in playground:characters() do
		if character.Humanoid.Health > 0 then
			table.insert(found, character)
		end
	end
	return found
end

local function firstHelpless(playground)
	for _, character in living(playground) do
		if not playground.Teeter.CanAct(character) then
			return character
		end
	end
	return nil
end

local function comeToRest(playground)
	local world, Teeter = playground.world, playground.Teeter
	playground:note("everything is let go")
	playground:removePlatforms()
	for _, character in playground:characters() do
		playground:letGo(character)
		if playground.hidden[character] then
			playground.resident:streamIn(character)
		end
	end
	Teeter.Configure({ FallSpeed = 0, KnockOverSpeed = 0 })
	for _, hold in playground.grabs do
		hold:Release()
	end
	for _, client in world.clients do
		client:walk(nil)
	end
	local deadline = world.now + LONGEST_REACTION
	while firstHelpless(playground) and world.now < deadline do
		world:step(0.25)
	end
	local stuck = firstHelpless(playground)
	if stuck then
		error(`{stuck} is alive, and cannot act in {Teeter.StateNames[Teeter.GetState(stuck)]}`)
	end
	Teeter.Configure({ RagdollOnDeath = false })
	for _, character in playground:characters() do
		if playground:pastOf(character).ownDeath then
			Teeter.Configure({ RagdollOnDeath = false }, character)
		end
		-- Again, since nobody can make or see a choice of owner while a body is anchored.
		if playground.disown[character] then
			playground.disown[character]()
		end
		if playground:pastOf(character).cloned and character.Humanoid.Health <= 0 then
			Teeter.Reset(character) -- until a call, a dead clone keeps its original's marks
		end
	end
	world:step(SERVER_HOLD + LONGEST_LAG)
end

-- On every peer, each character is what a twin is that had the same maimings and no reaction.
local function expectRestored(playground, characters)
	local world, twins = playground.world, {}
	for index, character in characters do
		local past = playground:pastOf(character)
		local kind = table.clone(past.kind)
		kind.name = character.Name
		twins[index] = world:spawn(kind)
	end
	world:settle()
	for index, character in characters do
		for _, maim in playground:pastOf(character).maimings do
			maim(twins[index])
		end
	end
	world:settle()
	for index, character in characters do
		for _, peer in Game.peers(world) do
			local changes =
				World.diff(Body.snapshot(peer, twins[index]), Body.snapshot(peer, character))
			expect.equal(changes, {}, `the rig of {character} on {peer.name}`)
		end
		twins[index]:Destroy()
	end
end

local function expectNothingKept(playground)
	local world = playground.world
	for _, npc in playground.npcs do
		npc:Destroy()
	end
	for _, corpse in playground.corpses do
		corpse:Destroy()
	end
	for _, client in table.clone(world.clients) do
		table.insert(playground.departed, client.character)
		if client ~= playground.resident then
			world:leave(client)
		end
	end
	world:respawn(playground.resident)
	expect.equal(
		playground:census(playground.resident),
		playground.freshClient,
		"what the client keeps"
	)
	world:leave(playground.resident)
	-- A Motor6D rig keeps its sockets, which are strays for as long as that character is.
	local kept = playground:census(world.server)
	for _, character in playground.departed do
		character:Destroy()
	end
	kept.strays = playground:census(world.server).strays
	expect.equal(kept, playground.emptyServer, "what the server keeps")
end

-- The game has reset every owner that it set, so any that is still set is a loan that never ended.
local function expectNoLoans(playground)
	for _, character in living(playground) do
		local isAutomatic = character.HumanoidRootPart:GetNetworkOwnershipAuto()
		assert(isAutomatic, `the owner of {character} is still set`)
	end
end

function Ending.check(playground)
	comeToRest(playground)
	for _, character in playground:characters() do
		Check.peersAgree(playground.world, character)
	end
	expectNoLoans(playground)
	Check.walk(playground.world, living(playground))
	expectRestored(playground, living(playground))
	Check.poolsAgree(playground.world, playground:characters())
	expectNothingKept(playground)
end

return Ending
