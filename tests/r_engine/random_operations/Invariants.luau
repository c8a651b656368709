-- What must hold at the end of every game, once the game has released everything.

local Players = game:GetService("Players")

local Checks = require(game.ReplicatedStorage.TestLib.Checks)
local Runner = require(game.ReplicatedStorage.TestLib.Runner)
local Snapshots = require(game.ReplicatedStorage.TestLib.Snapshots)

local MAX_REACTION_DURATION = 25 -- seconds: a built-in preset's stumble, fall and get-up
local SETTLE_DURATION = 4 -- seconds: a respawn, or the 3 s that a tripped Humanoid lies

local function describeState(character)
	local Teeter = Runner.getTeeter()
	return table.concat({
		`state {Teeter.GetState(character)}`,
		`CanAct {Teeter.CanAct(character)}`,
		`attribute {character:GetAttribute(Teeter.ATTRIBUTE)}`,
		`tag {character:HasTag(Teeter.TAG)}`,
	}, ", ")
end
local describeStateOnClient = Runner.defineClientFunction(describeState)

-- Lists the characters that are reacting, and Teeter's instances outside any character.
local function describeLeftovers()
	local names = {}
	for _, character in Runner.getTeeter().GetCharacters() do
		table.insert(names, character.Name)
	end
	for _, child in workspace.Terrain:GetChildren() do
		table.insert(names, child:GetFullName())
	end
	return table.concat(names, ", ")
end
local describeLeftoversOnClient = Runner.defineClientFunction(describeLeftovers)

local function getLivingCharacters(state)
	local living = {}
	for _, character in state:getCharacters() do
		if character.Humanoid.Health > 0 then
			table.insert(living, character)
		end
	end
	return living
end

local function releaseEverything(state)
	print("releasing everything")
	state.Teeter.Configure({ FallSpeed = 0, KnockOverSpeed = 0 })
	for _, hold in state.holds do
		hold:Release()
	end
	for _, character in state:getCharacters() do
		state:unpin(character)
		Checks.setMoveDirection(character, Vector3.zero)
	end
	for _, character in getLivingCharacters(state) do
		Runner.waitUntil(MAX_REACTION_DURATION, `{character} can act`, function()
			return state.Teeter.CanAct(character)
		end)
	end
	task.wait(SETTLE_DURATION)
end

local function assertPeersAgree(state)
	for _, character in state:getCharacters() do
		for _, player in Players:GetPlayers() do
			local actual = describeStateOnClient(player, character)
			Runner.assertEqual(actual, describeState(character), `{character} on {player}`)
		end
	end
end

local function removeCorpses(state)
	for _, corpse in state.corpses do
		corpse:Destroy()
	end
	for index = #state.npcs, 1, -1 do
		if state.npcs[index].Humanoid.Health <= 0 then
			state:removeNpc(index)
		end
	end
end

local function assertStandsAndWalks(character)
	local root = character.HumanoidRootPart
	local description = `{character} at {root.Position} in {character.Humanoid:GetState()}`
	assert(Checks.isStanding(character), `{description} is not standing`)
	-- A client cannot walk a character that the game has given to another peer.
	root:SetNetworkOwner(Players:GetPlayerFromCharacter(character))
	task.wait(0.3)
	Checks.assertWalks(character, Checks.findClearDirection(character))
end

-- On every peer, each character equals a new rig of its kind.
local function assertRigsRestored(state)
	local references = {}
	for index, rig in Runner.RIGS do
		references[rig] = Runner.spawnRig(rig, Vector3.new(index * 10, 0, 300))
	end
	for _, character in state:getCharacters() do
		state.Teeter.Configure({ RagdollOnDeath = false }, character)
	end
	task.wait(1)
	for _, character in state:getCharacters() do
		Snapshots.assertEqualOnAllPeers(
			character,
			references[state.rigs[character] or state.playerRig]
		)
	end
end

local Invariants = {}

function Invariants.assertAll(state)
	releaseEverything(state)
	assertPeersAgree(state)
	removeCorpses(state)
	task.wait(1)
	for _, character in state:getCharacters() do
		assertStandsAndWalks(character)
	end
	assertRigsRestored(state)
	Runner.assertEqual(describeLeftovers(), "", "leftovers on the server")
	for _, player in Players:GetPlayers() do
		Runner.assertEqual(describeLeftoversOnClient(player), "", `leftovers on {player}`)
	end
end

return Invariants
