-- The state of one seeded game: its generator, its characters, and what the game did to them.

local Players = game:GetService("Players")

local Runner = require(game.ReplicatedStorage.TestLib.Runner)

local AREA_RADIUS = 40 -- studs

local Game = {}
Game.__index = Game

-- A Humanoid can be revived only if no peer lets it enter the Dead state.
local function disableDeadState(character)
	character.Humanoid:SetStateEnabled(Enum.HumanoidStateType.Dead, false)
end
local disableDeadStateOnClient = Runner.defineClientFunction(disableDeadState)

function Game.new(Teeter, seed, playerRig)
	local self = setmetatable({
		Teeter = Teeter,
		rng = Random.new(seed),
		playerRig = playerRig,
		npcs = {},
		npcCount = 0, -- including those that were removed
		holds = {}, -- every hold that Teeter returned
		corpses = {}, -- every copy that LeaveCorpse returned
		rigs = {}, -- by NPC: one of Runner.RIGS
		isRevivable = {}, -- by NPC
		undoPin = {}, -- by character: the function that removes the game's anchor or weld
	}, Game)
	for _, rig in Runner.RIGS do
		self:addNpc(Runner.createRig(rig, self:pickPosition()), rig)
	end
	return self
end

function Game:pickItem(items)
	return items[self.rng:NextInteger(1, #items)]
end

function Game:pickBoolean(probability)
	return self.rng:NextNumber() < probability
end

-- Rounds to hundredths, so that the log shows the exact value.
function Game:pickNumber(min, max)
	return math.round(self.rng:NextNumber(min, max) * 100) / 100
end

function Game:pickVector(limit)
	local x, y = self:pickNumber(-limit, limit), self:pickNumber(-limit, limit)
	return Vector3.new(x, y, self:pickNumber(-limit, limit))
end

-- Returns a point on the floor.
function Game:pickPosition()
	return self:pickVector(AREA_RADIUS) * Vector3.new(1, 0, 1)
end

function Game:addNpc(npc, rig)
	self.npcCount += 1
	npc.Name, npc.Parent = `{rig}_{self.npcCount}`, workspace
	self.rigs[npc], self.isRevivable[npc] = rig, self:pickBoolean(0.7)
	table.insert(self.npcs, npc)
	if self.isRevivable[npc] then
		disableDeadState(npc)
		for _, player in Players:GetPlayers() do
			disableDeadStateOnClient(player, npc)
		end
	end
end

function Game:removeNpc(index)
	local npc = table.remove(self.npcs, index)
	self:unpin(npc)
	npc:Destroy()
end

function Game:getCharacters()
	local characters = table.clone(self.npcs)
	for _, player in Players:GetPlayers() do
		if player.Character and player.Character.Parent then
			table.insert(characters, player.Character)
		end
	end
	return characters
end

function Game:unpin(character)
	local undo = self.undoPin[character]
	self.undoPin[character] = nil
	if undo then
		undo()
	end
end

return Game
