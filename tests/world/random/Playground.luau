-- One seeded game: its world, its dice, and what the game knows of each character in it.

local Game = require("../Game")
local World = require("../engine/World")

local Vector3 = World.Vector3

local NPCS = 4
local RIGS = { "R15", "R15", "Motor6D", "R6" }
local KINDS = { {}, {}, {}, { scale = 2 }, { without = "LeftUpperArm" }, { rig = "Mesh" } }

local Playground = {}
Playground.__index = Playground

-- A mortal dies as Roblox's characters do. The rest have their Dead state disabled, to be revived.
function Playground.isMortal(character)
	return string.find(character.Name, "^Mortal") ~= nil
end

local function keepRevivable(peer)
	local function added(instance)
		if
			instance:IsA("Humanoid")
			and instance.Parent
			and not Playground.isMortal(instance.Parent)
		then
			instance:SetStateEnabled(World.Enum.HumanoidStateType.Dead, false)
		end
	end
	peer.workspace.DescendantAdded:Connect(added)
	for _, instance in peer.workspace:GetDescendants() do
		added(instance)
	end
end

-- The engine removes a part that falls out of the world, such as a limb that was cut off.
local function trackFallenParts(playground)
	local workspace, parents = playground.world.server.workspace, {}
	workspace.DescendantAdded:Connect(function(instance)
		parents[instance] = if instance:IsA("BasePart") then instance.Parent else nil
	end)
	workspace.DescendantRemoving:Connect(function(part)
		if not (parents[part] and part.Position.Y < workspace.FallenPartsDestroyHeight / 2) then
			return
		end
		table.insert(playground.departed, part)
		table.insert(playground:pastOf(parents[part]).maimings, function(twin)
			local twinPart = twin:FindFirstChild(part.Name)
			if twinPart then
				twinPart.Parent = nil
				table.insert(playground.departed, twinPart)
			end
		end)
	end)
end

local function census(world, peer)
	world:step(1.5)
	return peer:census({ "Clones", "Lookouts", "TuningIds", "Warnings" }) -- these keep a bounded list
end

function Playground.new(seed)
	local world, Teeter = Game.new({
		inspect = true,
		seed = seed,
		rig = RIGS[seed // 2 % #RIGS + 1], -- of the players
		signals = if seed % 2 == 0 then "Immediate" else "Deferred",
		newestFirst = seed % 4 >= 2,
		instantStates = seed % 5 == 0,
		autoOwnerRange = if seed % 3 == 0 then 40 else 0,
	})
	local self = setmetatable({
		world = world,
		Teeter = Teeter,
		dice = World.random(seed),
		log = {}, -- a line for each operation
		npcs = {},
		made = 0,
		grabs = {}, -- every hold that Teeter has returned
		corpses = {}, -- and every copy that LeaveCorpse has
		departed = {}, -- characters and parts that the engine has removed, and not destroyed
		platforms = {},
		ownerWrites = {}, -- each owner that the game has set, and that must still be in force
		-- By character. These are only ever looked up, since their order differs from run to run.
		pasts = {}, -- the options that it was spawned with, and each maiming since
		holds = {}, -- the function that lets it go
		disown = {}, -- if the game ever chose its owner, the function that takes that choice back
		hidden = {}, -- whether it is streamed out for the resident
	}, Playground)
	keepRevivable(world.server)
	trackFallenParts(self)
	self.emptyServer = census(world, world.server)
	self.resident = self:join() -- the one client that never leaves
	self.freshClient = census(world, self.resident)
	for index = 1, NPCS do
		self.npcs[index] = self:spawn()
	end
	return self
end

function Playground:census(peer)
	return census(self.world, peer)
end

function Playground:note(text)
	table.insert(self.log, string.format("%7.3f  %s", self.world.now, text))
end

-- Dice

function Playground:pick(list)
	return list[self.dice:NextInteger(1, #list)]
end

function Playground:chance(odds)
	return self.dice:NextNumber() < odds
end

-- In hundredths, so that the log shows it exactly.
function Playground:between(low, high)
	return math.round(self.dice:NextNumber(low, high) * 100) / 100
end

function Playground:vector(size)
	local x, y, z = self:between(-size, size), self:between(-size, size), self:between(-size, size)
	return Vector3.new(x, y, z)
end

function Playground:place()
	return self:vector(40) * Vector3.new(1, 0, 1)
end

-- Characters

function Playground:characters()
	local characters = table.clone(self.npcs)
	for _, client in self.world.clients do
		table.insert(characters, client.character)
	end
	return characters
end

function Playground:pastOf(character)
	self.pasts[character] = self.pasts[character] or { kind = {}, maimings = {} }
	return self.pasts[character]
end

function Playground:newName(mortal)
	self.made += 1
	return `{if mortal then "Mortal" else "Npc"}{self.made}`
end

function Playground:spawn()
	local kind = table.clone(self:pick(KINDS))
	kind.rig = kind.rig or self:pick(RIGS)
	kind.position, kind.name = self:place(), self:newName(self:chance(0.2))
	local npc = self.world:spawn(kind)
	self:pastOf(npc).kind = kind
	self:note(`{npc} is spawned: {kind.rig}, {kind.without or kind.scale or "plain"}`)
	return npc
end

function Playground:join()
	local latency = self:between(0, 0.2)
	local client = self.world:join({
		latency = latency,
		jitter = latency / 2,
		skew = self:between(-0.15, 0.15),
		fps = self:pick({ 30, 30, 60, 90 }),
		position = self:place(),
	})
	keepRevivable(client)
	client.Teeter = client:require()
	self:note(`{client.name} joins: latency {latency}, skew {client.skew}, {client.fps} fps`)
	return client
end

function Playground:removePlatforms()
	for _, platform in self.platforms do
		platform:Destroy()
	end
	table.clear(self.platforms)
end

function Playground:letGo(character)
	local letGo = self.holds[character]
	if letGo then
		self.holds[character] = nil
		letGo()
	end
end

return Playground
