-- Every script of the README and the guide, pasted as it is printed into an empty place that has
-- only the downloaded model and a dummy.

local fs = require("@lune/fs")

local Body = require("../Body")
local Check = require("../Check")
local Game = require("../Game")
local Sight = require("../Sight")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3
local IDLE, STAGGERING, RAGDOLL, RECOVERING = 0, 1, 2, 3

local cases = {}

-- By the heading that they stand under.
local SCRIPTS = {}
local pages = { "README.md" }
for _, name in fs.readDir("docs/guide") do
	table.insert(pages, `docs/guide/{name}`)
end
for _, page in pages do
	for _, section in string.split(fs.readFile(page), "\n## ") do
		local heading = string.match(section, "^#? ?([^\n]*)")
		for source in string.gmatch(section, "```lua\n(.-)```") do
			SCRIPTS[heading] = SCRIPTS[heading] or {}
			table.insert(SCRIPTS[heading], source)
		end
	end
end

-- A player stands at the origin, facing the dummy. Its client never requires Teeter by itself.
local function paste(heading, options, prepare)
	local world = World.new(options)
	local game, tool = world.server.game, nil
	world:install("Teeter", "dist/Teeter.rbxmx").Parent = game.ReplicatedStorage
	game.ReplicatedStorage.Packages:Destroy()
	local dummy =
		world:spawn({ name = "Rig", position = Vector3.new(0, 0, -3.5), heading = math.pi })
	local starters =
		world:script("StarterPlayerScripts", "StarterPlayerScripts", nil, game.StarterPlayer)
	local inTool = nil
	for _, source in SCRIPTS[heading] do
		local class, place = string.match(source, "^%-%- A (%a+) in ([%a ]+)[,\n]")
		local name = string.match(source, "^[^\n]*, named (%a+)\n") or "Script"
		if place == "a Tool" then
			inTool = source
		else
			local parent = if place == "StarterPlayerScripts" then starters else game[place]
			world:script(class, name, source, parent)
		end
	end
	if prepare then
		prepare(world)
	end
	world:step()
	local client = world:join({ latency = 0.075 })
	if inTool then
		tool = world:attach(Body.part(client.character, "RightHand"), "Tool")
		world:script("Script", "Script", inTool, tool)
	end
	world:step(0.5)
	return world, dummy, client, tool
end

local function stateOf(character)
	return character:GetAttribute("StaggerState") or IDLE
end

-- The states that a client sees in some seconds, and the least and most height of the head.
local function watch(world, copy, seconds)
	local states, lowest, highest = { IDLE }, math.huge, 0
	Sight.during(world, seconds, function()
		if stateOf(copy) ~= states[#states] then
			table.insert(states, stateOf(copy))
		end
		lowest, highest =
			math.min(lowest, copy.Head.Position.Y), math.max(highest, copy.Head.Position.Y)
	end)
	return states, lowest, highest
end

local function expectFallAndRise(heading, rig, seconds, expected)
	local world, dummy, client = paste(heading, { physics = true, rig = rig })
	client:find(client.character):PivotTo(CFrame.new(30, 3, 0))
	local copy = client:find(dummy)
	local states, lowest, highest = watch(world, copy, seconds)
	expect.equal(states, expected)
	assert(lowest < 1.5, "it never lay on the floor")
	expect.near(copy.Head.Position.Y, 4.5, 0.2, "the height of its head at the end")
	expect.equal({ world.server.warnings, client.warnings }, { {}, {} })
	return world, highest
end

local function flinches(character)
	return not Game.joint(character, "Waist").Transform:FuzzyEq(CFrame.identity, 0.02)
end

local function click(world, tool, times)
	for _ = 1, times do
		world:fire(tool, "Activated")
		world:step(0.55)
	end
end

cases["Teeter"] = function()
	for _, rig in { "R15", "R6" } do
		expectFallAndRise("Teeter", rig, 9, { IDLE, STAGGERING, RAGDOLL, RECOVERING, IDLE })
	end
end

cases["Step 1: ragdoll a character"] = function()
	expectFallAndRise(
		"Step 1: ragdoll a character",
		"Motor6D",
		6,
		{ IDLE, RAGDOLL, RECOVERING, IDLE }
	)
end

cases["Step 2: start a stumble"] = function()
	local world, dummy, client = paste("Step 2: start a stumble")
	local _, lowest = watch(world, client:find(dummy), 8 * 12)
	local falls = 0
	for _, line in world.server.output do
		falls += if line == "Rig fell" then 1 else 0
	end
	assert(falls >= 1 and falls <= 7 and lowest < 1.5, `{falls} of 8 fell`)
	expect.equal(#world.server.output - falls, 8, "times that it was back on its feet")
end

cases["Step 3: apply hits"] = function()
	local world =
		expectFallAndRise("Step 3: apply hits", "R6", 8.2, { IDLE, RAGDOLL, RECOVERING, IDLE })
	local held = "Held "
	expect.equal(
		{ table.unpack(world.server.output, 1, 5) },
		{ held, held, held, held, "Broke Knockdown" }
	)
end

cases["Step 4: define a move"] = function()
	local _, highest =
		expectFallAndRise("Step 4: define a move", "R15", 7, { IDLE, RAGDOLL, RECOVERING, IDLE })
	expect.near(highest, 3 + 10, 1.5)
end

cases["Step 5: apply it to players"] = function()
	local world, _, client = paste("Step 5: apply it to players")
	world:touch(world.server.workspace.Pad, Body.part(client.character, "LeftFoot"))
	local states, lowest = watch(world, client:find(client.character), 7)
	expect.equal(states, { IDLE, STAGGERING, RAGDOLL, RECOVERING, IDLE })
	assert(lowest < 1.5)
end

cases["Sword"] = function()
	local world, dummy, _, tool = paste("Sword")
	click(world, tool, 3)
	expect.equal({ dummy.Humanoid.Health, stateOf(dummy) }, { 70, IDLE })
	click(world, tool, 1)
	expect.equal({ dummy.Humanoid.Health, stateOf(dummy) }, { 60, STAGGERING })
end

cases["the sword respects a block and a ForceField"] = function()
	local world, dummy, client, tool = paste("Sword")
	dummy:SetAttribute("Blocking", true)
	click(world, tool, 1)
	client.character:SetAttribute("Blocking", true)
	click(world, tool, 1)
	expect.equal(dummy.Humanoid.Health, 98)
	client.character:SetAttribute("Blocking", false)
	local pool = world.server:require().GetPoise(dummy)
	pool:ResetPoise()
	world.server.Instance.new("ForceField").Parent = dummy
	click(world, tool, 1)
	expect.equal(pool:GetPoiseFraction(), 1)
end

cases["Block"] = function()
	local world, _, client = paste("Block")
	local Teeter, heavy =
		world.server:require(), { Impact = { Reaction = "Knockdown", Distance = 10 } }
	local function pressF(seconds)
		client:press("F")
		world:step(seconds)
	end
	pressF(0.3)
	local blocked = Teeter.Hit(client.character, heavy)
	expect.equal({ blocked.Outcome, blocked.Damage }, { "Held", 22 / 4 })
	world:step(1)
	pressF(0.3)
	expect.equal(Teeter.Hit(client.character, heavy).Outcome, "Forced", "during the cooldown")
	Teeter.Reset(client.character)
	world:step(1)
	pressF(0.3)
	assert(client.character:GetAttribute("Blocking"))
	world:respawn(client)
	world:step(1)
	expect.equal(Teeter.Hit(client.character, heavy).Outcome, "Forced", "after a respawn")
end

cases["Gun"] = function()
	local world, dummy, client = paste("Gun")
	client.workspace.CurrentCamera.CFrame = CFrame.new(0, 5, 8)
	local hat = world:attach(dummy.Head, "Accessory")
	hat.Handle.Size = Vector3.one * 1.6
	client.game.ReplicatedStorage.Shoot:FireServer(Vector3.one * math.huge, 1)
	world:step(0.4)
	client:pointAt(dummy.UpperTorso.Position, "MouseButton1")
	world:step(2 / 60)
	expect.equal({ flinches(client:find(dummy)), flinches(dummy) }, { true, false })
	world:step(2)
	expect.equal(dummy.Humanoid.Health, 75)
	client:pointAt(dummy.Head.Position, "MouseButton1")
	world:step(0.4)
	expect.equal(dummy.Humanoid.Health, 25, "after a shot through the hat")
	client:pointAt(dummy.UpperTorso.Position, "MouseButton1")
	world:step(3)
	expect.equal({ dummy.Humanoid.Health, stateOf(client:find(dummy)) }, { 0, RAGDOLL })
end

cases["Combo"] = function()
	local world, dummy, _, tool = paste("Combo")
	click(world, tool, 4)
	expect.equal({ dummy.Humanoid.Health, stateOf(dummy) }, { 80, RAGDOLL })
	assert(dummy:GetPivot().Z < -20)
end

cases["Grab"] = function()
	local world, dummy, _, tool = paste("Grab", { physics = true })
	click(world, tool, 1)
	expect.near(dummy.UpperTorso.Position, Vector3.new(0, 5, -2.5), 0.3)
	click(world, tool, 1)
	assert(dummy:GetPivot().Z < -15)
	world:stepUntil(function()
		return stateOf(dummy) == IDLE
	end)
end

cases["however a grab ends, the next click grabs again"] = function()
	local world, dummy, client, tool = paste("Grab")
	dummy:Destroy()
	local Teeter, holder, spot = world.server:require(), client.character, Vector3.new(0, 0, -3.5)
	local victim = world:join({ position = spot })
	local function isHeld()
		return Teeter.GetController(victim.character).Mode == "Held"
	end
	local endings = {
		function()
			world:respawn(victim, { position = spot })
		end,
		function()
			Teeter.Hit(holder, { Impact = { Reaction = "Flinch", StunSeconds = 0.2 } })
		end,
		function()
			tool.Parent = nil
			world:step(0.1)
			tool.Parent = holder
		end,
		function()
			world:step(4.5)
		end,
		function()
			holder.Humanoid.Health = 0
		end,
	}
	for index, ending in endings do
		world:step(0.3)
		click(world, tool, 1)
		assert(isHeld(), `grab {index} did not take hold`)
		ending()
		world:step(0.3)
		assert(not isHeld(), `grab {index} did not end`)
		if index > 1 then
			world:respawn(victim, { position = spot })
		end
	end
end

cases["Downed state and revive"] = function()
	local world, _, client = paste("Downed state and revive")
	local character, friend = client.character, world:join({ position = Vector3.xAxis * 4 })
	character.Humanoid:TakeDamage(85)
	world:step(5)
	local prompt = character.HumanoidRootPart.ProximityPrompt
	world:fire(prompt, "Triggered", client.player)
	world:step(3)
	expect.equal(stateOf(character), RAGDOLL, "after trying to revive itself")
	world:fire(prompt, "Triggered", friend.player)
	world:step(3)
	expect.equal({ character.Humanoid.Health, stateOf(character) }, { 50, IDLE })
end

cases["Ragdoll key"] = function()
	local world, _, client = paste("Ragdoll key")
	for _, state in { RAGDOLL, IDLE } do
		client:press("R")
		world:step(5)
		expect.equal(stateOf(client.character), state)
	end
	world.server.Teeter = world.server:require()
	Check.walk(world, { client.character })
	for _ = 1, 2 do
		client:press("R")
		world:step(0.5)
		expect.equal(stateOf(client.character), RAGDOLL, "after one press")
		world:respawn(client)
		world:step(0.5)
	end
end

cases["Corpse collision groups"] = function()
	local world, dummy, client = paste("Corpse collision groups", { physics = true })
	local late = world:attach(client.character.Head, "Accessory").Handle
	dummy.Humanoid.Health = 0
	world:step(3)
	expect.equal(late.CollisionGroup, "Runners")
	dummy:PivotTo(dummy:GetPivot().Rotation + Vector3.new(0, 3, -5)) -- as high as a heap
	client:walk(-Vector3.zAxis)
	world:step(1)
	assert(client.character:GetPivot().Z < -12, "the runner was held up")
	client.character.Humanoid.Health = 0
	world:step(2)
	world:respawn(client)
	world:step(0.5)
	local corpses = world.server:require().GetCharacters()
	expect.equal({ #corpses, corpses[2].Head.CollisionGroup }, { 2, "Corpses" })
	client.character.Humanoid:Destroy()
	world:respawn(client)
	world:step(0.2)
end

cases["First person"] = function()
	for _, rig in { "R15", "R6" } do
		local world, _, client = paste("First person", { rig = rig })
		local character, swing = client.character, Sight.worst()
		local hand = Body.part(character, "RightHand")
		for _, part in { "Head", "UpperTorso", "RightLowerArm", "LeftUpperArm" } do
			local hit = { Impact = "Shotgun", Part = Body.part(character, part), PoiseDamage = 0 }
			world.server:require().Hit(character, hit)
			Sight.during(world, 0.5, function()
				swing.note(math.deg(math.acos(math.min(hand.CFrame.UpVector.Y, 1))), part)
			end)
		end
		swing.atMost(2, `degrees by which the aim of {rig} swung`)
	end
end

cases["Sounds"] = function()
	local world, dummy, client = paste("Sounds", { physics = true }, function(place)
		for _, name in { "Thud", "Scuff" } do
			local sound = place.server.Instance.new("Sound")
			sound.Name, sound.Parent = name, place.server.game:GetService("SoundService")
		end
	end)
	local Teeter = world.server:require()
	Teeter.Begin(dummy, -Vector3.zAxis, { Intensity = 1.6, Seed = 10 })
	world:step(1)
	Teeter.Ragdoll(dummy, { Velocity = Vector3.new(0, 40, 0) })
	world:step(1.5)
	for _, name in { "Thud", "Scuff" } do
		assert(client:find(dummy):FindFirstChild(name, true).Playing)
	end
end

cases["Client-side prediction"] = function()
	local world, dummy, client = paste("Client-side prediction")
	client:press("E")
	world:step(2 / 60)
	expect.equal({ flinches(client:find(dummy)), flinches(dummy) }, { true, false })
	world:step(0.15)
	assert(flinches(dummy))
end

cases["every script has a case, named after its heading"] = function()
	for heading in SCRIPTS do
		assert(cases[heading], heading)
	end
end

return cases
