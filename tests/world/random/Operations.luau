-- What a game may do next. Each operation takes the playground and one character in it, and
-- returns whatever else the log needs to say.

local Body = require("../Body")
local Game = require("../Game")
local Meddle = require("../Meddle")
local Playground = require("./Playground")
local World = require("../engine/World")

local CFrame, Vector3 = World.CFrame, World.Vector3

local MOST_CLIENTS, MOST_NPCS = 2, 6

local operations = {} -- each as many times as its weight

local function define(name, weight, perform)
	for _ = 1, weight do
		table.insert(operations, { name = name, perform = perform })
	end
end

require("./Combat")(define)
require("./Meddling")(define)

local function inTheAir(playground)
	return CFrame.new(playground:place() + Vector3.new(0, 8, 0))
end

-- Teeter's own calls

define("Hit", 10, function(playground, character)
	local impact = playground:pick({ "Bullet", "Arrow", "Melee", "Shotgun", "Explosion" })
	local part, count =
		playground:pick({ "Head", "LeftLowerLeg", "RightHand" }), playground:pick({ 1, 1, 5 })
	local struck = Body.part(character, part) -- which is a Bone on a mesh
	local hit = {
		Impact = impact,
		Direction = playground:vector(1),
		Part = if struck and struck:IsA("BasePart") then struck else nil,
	}
	for _ = 1, count do
		playground.Teeter.Hit(character, hit)
	end
	return count, impact, part
end)

define("Begin", 6, function(playground, character)
	local preset, intensity =
		playground:pick({ "Default", "Light", "Heavy", "Drunk" }), playground:between(0, 2)
	playground.Teeter.Begin(
		character,
		playground:vector(1),
		{ Preset = preset, Intensity = intensity }
	)
	return preset, intensity
end)

define("Ragdoll", 6, function(playground, character)
	local velocity, seconds = playground:vector(30), playground:between(0.1, 1.5)
	playground.Teeter.Ragdoll(character, { Velocity = velocity, Duration = seconds })
	return velocity, seconds
end)

for _, call in { "Recover", "Stop" } do
	define(call, 5, function(playground, character)
		playground.Teeter[call](character)
	end)
end

define("Anticipate", 1, function(playground, character)
	playground.Teeter.Anticipate(character, playground:vector(1))
end)

define("Disturb or GetPoise", 3, function(playground, character)
	local peer, kick = playground:pick(Game.peers(playground.world)), playground:vector(1)
	local copy = peer:find(character)
	local controller = copy and peer.Teeter.GetController(copy)
	if controller and controller.Balance then
		controller.Balance:Disturb(0.1, kick)
	elseif copy and copy.Parent then
		peer.Teeter.GetPoise(copy)
	end
	return peer.name
end)

define("use the pool", 2, function(playground, character)
	local pool = playground.Teeter.GetPoise(character)
	local method = playground:pick({ "ForceBreak", "ForceBreak", "ResetPoise", "Destroy" })
	local tier = playground:pick({ 0, 1, 2 })
	pool[method](pool, if method == "ForceBreak" then tier else nil)
	return method, tier
end)

define("set options", 1, function(playground, character)
	local size, keep = playground:pick({ 30, 100 }), playground:chance(0.5)
	playground.Teeter.SetPoiseProfile(character, "Default")
	playground.Teeter.GetPoise(character):SetMaxPoise(size)
	playground.Teeter.ProtectJoints(character, { "Neck" })
	playground.Teeter.KeepOnServer(character, keep)
	return `MaxPoise {size}`, `KeepOnServer {keep}`
end)

define("Configure", 2, function(playground)
	local budget, death = playground:pick({ 1, 2, 50 }), playground:chance(0.7)
	playground.Teeter.Configure({ MaxSimulated = budget, MaxPerDriver = 2, RagdollOnDeath = death })
	playground.ragdollOnDeath = death
	return `MaxSimulated {budget}`, `RagdollOnDeath {death}`
end)

define("watch for falls and bumps", 3, function(playground, character)
	local fall, knock = playground:pick({ 0, 20, 60 }), playground:pick({ 0, 8, 20 })
	local whose = if playground:chance(0.3) then character else nil
	playground.Teeter.Configure({ FallSpeed = fall, KnockOverSpeed = knock }, whose)
	return `FallSpeed {fall}`, `KnockOverSpeed {knock}`, if whose then "its own" else "for all"
end)

define("throw at", 2, function(playground, character)
	local target = playground:pick(playground:characters())
	local offset = target:GetPivot().Position - character:GetPivot().Position
	playground.Teeter.Ragdoll(character, { Velocity = offset * 4, Duration = 1 })
	return target
end)

define("crawl", 3, function(playground, character)
	local speed = playground:between(0, 6)
	table.insert(playground.grabs, playground.Teeter.Hold(character, { CrawlSpeed = speed }))
	return speed
end)

-- Life and limb

define("kill", 2, function(_, character)
	character.Humanoid.Health = 0
end)

define("revive and Reset", 5, function(playground, character)
	if not Playground.isMortal(character) then
		character.Humanoid.Health = 100
	end
	playground.Teeter.Reset(character)
end)

local MAIMINGS = {
	{
		name = "sever the left arm",
		perform = function(character)
			if Game.joint(character, "LeftShoulder") then
				Meddle.sever(character, character:GetPivot().Position + Vector3.new(0, 10, 0))
			end
		end,
	},
	{
		name = "destroy the left foot",
		perform = function(character)
			if character:FindFirstChild("LeftFoot") then
				local apart = character.LeftUpperLeg:FindFirstChild("LeftFootNoCollision")
				if apart then
					apart:Destroy()
				end
				character.LeftFoot:Destroy()
			end
		end,
	},
}

define("maim", 2, function(playground, character)
	local maiming = playground:pick(MAIMINGS)
	table.insert(playground:pastOf(character).maimings, maiming.perform)
	maiming.perform(character)
	return maiming.name
end)

define("replace a limb", 1, function(playground, character)
	local limb = character:FindFirstChild("RightLowerLeg")
	local whole = character.Humanoid.Health > 0 and not playground:pastOf(character).cloned
	if limb and whole and not playground.hidden[character] then
		playground.world:replaceLimb(limb)
	end
end)

local function remove(playground, index)
	local npc = table.remove(playground.npcs, index)
	if playground:chance(0.5) then
		npc.Parent = nil
		playground.world:step()
	end
	npc:Destroy()
	playground:letGo(npc)
	return npc
end

define("clone", 2, function(playground, character)
	playground:letGo(character) -- or the clone would be held too
	local copy, past = character:Clone(), playground:pastOf(character)
	playground.pasts[copy] =
		{ kind = past.kind, maimings = table.clone(past.maimings), cloned = true }
	copy.Name = playground:newName(Playground.isMortal(character))
	copy:PivotTo(inTheAir(playground))
	copy.Parent = playground.world.server.workspace
	table.insert(playground.npcs, copy)
	return `as {copy}`,
		if #playground.npcs > MOST_NPCS then `{remove(playground, 1)} is removed` else "kept"
end)

define("replace an NPC", 1, function(playground)
	local removed = remove(playground, playground.dice:NextInteger(1, #playground.npcs))
	table.insert(playground.npcs, playground:spawn())
	return removed
end)

define("teleport", 1, function(playground, character)
	local own, place = playground.world:owner(character):find(character), inTheAir(playground)
	if own and not playground.holds[character] then
		own:PivotTo(place)
	end
end)

-- Players and the network

define("press a key", 2, function(playground)
	local client = playground:pick(playground.world.clients)
	client:walk(CFrame.Angles(0, playground:between(-3, 3), 0).LookVector)
	return client.name
end)

define("stream", 2, function(playground)
	local npc = playground:pick(playground.npcs)
	playground.hidden[npc] = not playground.hidden[npc]
	playground.resident[if playground.hidden[npc] then "streamOut" else "streamIn"](
		playground.resident,
		npc
	)
	return npc, if playground.hidden[npc] then "out" else "in"
end)

define("come or go", 2, function(playground)
	local client, action =
		playground:pick(playground.world.clients),
		playground:pick({ "leave", "respawn", "respawn" })
	if #playground.world.clients < MOST_CLIENTS then
		return playground:join().name, "join"
	elseif client == playground.resident and action == "leave" then
		return "nobody"
	end
	local character = client.character
	table.insert(playground.departed, character)
	playground.world[action](playground.world, client)
	playground:letGo(character)
	return client.name, action
end)

define("skew", 2, function(playground)
	local client = playground:pick(playground.world.clients)
	client.skew = playground:between(-0.3, 0.3)
	return client.name, client.skew
end)

define("hitch", 1, function(playground)
	local peer, seconds =
		playground:pick(Game.peers(playground.world)), playground:between(0.05, 1.2)
	peer:hitch(seconds)
	return peer.name, seconds
end)

local Operations = {}

-- Performs one operation on one character, and logs it first in case it throws.
function Operations.next(playground)
	local operation, character =
		playground:pick(operations), playground:pick(playground:characters())
	playground:note(`{character}: {operation.name}`)
	local line = #playground.log
	for _, detail in { operation.perform(playground, character) } do
		playground.log[line] ..= `, {detail}`
	end
end

-- Listeners call back in, as games' do: Teeter's, and the engine's in the middle of Teeter's
-- writes. They have dice of their own, so the operations do not depend on when they fire.
function Operations.listen(playground, seed)
	local dice, server = World.random(-seed), playground.world.server
	local calls = { "Stop", "Ragdoll", "Begin", "Hit", "Reset" }
	local function meddle(character, odds, when)
		if character and dice:NextNumber() < odds then
			local call = calls[dice:NextInteger(1, #calls)]
			playground:note(`{character}: {call}, from {when}`)
			playground.Teeter[call](character)
		end
	end
	local tags = server.game:GetService("CollectionService")
	return {
		playground.Teeter.StateChanged:Connect(function(character)
			meddle(character, 0.05, "StateChanged")
		end),
		tags:GetInstanceAddedSignal(playground.Teeter.TAG):Connect(function(character)
			meddle(character, 0.05, "the tag's signal")
		end),
		server.workspace.DescendantAdded:Connect(function(added)
			meddle(added:FindFirstAncestorOfClass("Model"), 0.001, "DescendantAdded")
		end),
	}
end

return Operations
