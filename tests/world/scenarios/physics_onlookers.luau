-- What a second player sees and hears of a reaction, with physics arriving soon and late.

local Body = require("../Body")
local Game = require("../Game")
local Sight = require("../Sight")
local World = require("../engine/World")
local expect = require("../expect")

local Vector3 = World.Vector3

local DELAYS = { 0.1, 0.5 }
local VICTIMS = { "player", "NPC" }

local cases = {}

local function stumble(Teeter, character)
	Teeter.Begin(character, Vector3.zAxis, { Seed = 1 })
end

local function stumbleAndFall(Teeter, character)
	local options = { Preset = "Heavy", Intensity = 2, Seed = 1 }
	Teeter.Begin(character, Vector3.zAxis, options)
end

local function knockDown(Teeter, character)
	Teeter.Ragdoll(character, { Velocity = Vector3.new(0, 30, 25), Duration = 1.5 })
end

-- Player1 is the victim, or stands nearest to an NPC. Player2 looks on.
local function open(victim, delay)
	local world, Teeter = Game.new({ physics = true, physicsDelay = delay })
	local position = if victim == "NPC" then Vector3.xAxis * -12 else nil
	local first = Game.join(world, { latency = 0.05, position = position })
	local onlooker = Game.join(world, { latency = 0.05, position = Vector3.new(-20, 0, 20) })
	local character = if victim == "NPC" then world:spawn() else first.character
	world:step(1)
	return world, Teeter, character, onlooker
end

-- Tries each reaction on each victim at each delay. `watch` is handed the onlooker and its copy,
-- and returns what looks at each frame and what judges at the end.
local function onlooking(reactions, few, watch)
	Sight.trials(#reactions * #VICTIMS * #DELAYS, few, function(number)
		local index = number - 1
		local delay, victim = DELAYS[index % 2 + 1], VICTIMS[index // 2 % 2 + 1]
		local react = reactions[index // 4 + 1]
		local world, Teeter, character, onlooker = open(victim, delay)
		local look, judge = watch(onlooker, onlooker:find(character))
		look("the start")
		react(Teeter, character)
		Sight.throughout(world, character, function()
			local state = Teeter.StateNames[onlooker.Teeter.GetState(onlooker:find(character))]
			look(`{string.format("%.2f", world.now)} s, {state}`)
		end)
		judge(`{debug.info(react, "n")}, {victim}, delay {delay}`)
	end)
end

cases["no joint of a standing body opens by 0.1 studs"] = function()
	onlooking({ stumble, knockDown, stumbleAndFall }, { 1, 4, 6 }, function(onlooker, copy)
		local gap = Sight.worst()
		return function(when)
			if onlooker.Teeter.GetState(copy) ~= Game.RAGDOLL then
				local studs, joint = Sight.gap(copy)
				gap.note(studs, `{joint}, {when}`)
			end
		end, function(label)
			gap.atMost(0.1, `{label}: studs open`)
		end
	end)
end

-- A limb hangs if it stops dead, or is left behind, before the body is down.
cases["no limb hangs in the air as a body goes limp"] = function()
	onlooking({ knockDown, stumbleAndFall }, { 1, 4, 6 }, function(onlooker, copy)
		local still, gap, places, movedAt, down = Sight.worst(), Sight.worst(), {}, {}, false
		return function(when)
			local now, limp = onlooker.world.now, onlooker.Teeter.GetState(copy) == Game.RAGDOLL
			down = down or (limp and copy.Head.Position.Y < 1.5)
			if down or not limp then
				return
			end
			local studs, joint = Sight.gap(copy)
			gap.note(studs, `{joint}, {when}`)
			for _, name in { "Head", "LeftHand", "RightHand" } do
				if
					not places[name]
					or (Body.part(copy, name).Position - places[name]).Magnitude > 0.01
				then
					places[name], movedAt[name] = Body.part(copy, name).Position, now
				end
				still.note(now - movedAt[name], `{name}, {when}`)
			end
		end, function(label)
			assert(down, `{label}: it never went down`)
			still.atMost(0.11, `{label}: seconds for which a limb hung`)
			gap.atMost(0.5, `{label}: studs by which a limb was left behind`)
		end
	end)
end

-- A jump is one frame's move that is unlike both the move before it and the move after it. A throw
-- or a landing changes the moves for good, and so is none.
local function watchJumps(_, copy)
	local jump, trails = Sight.worst(), {}
	return function(when)
		for _, joint in Sight.joints(copy) do
			local limb = joint.Part1
			local old = trails[limb] or table.create(3, limb.Position)
			local before, move, after = old[2] - old[1], old[3] - old[2], limb.Position - old[3]
			local odd = math.min((move - before).Magnitude, (move - after).Magnitude)
			jump.note(odd, `{limb.Name}, {when}`)
			trails[limb] = { old[2], old[3], limb.Position }
		end
	end, function(label)
		jump.atMost(0.5, `{label}: studs jumped`)
	end
end

cases["nothing jumps at a change of state or owner"] = function()
	onlooking({ stumble, knockDown, stumbleAndFall }, { 3, 6, 11 }, watchJumps)
end

local function launchedWhileRising(world, Teeter, character)
	knockDown(Teeter, character)
	Game.await(world, character, Game.RECOVERING)
	world:step(0.7)
	return function()
		Teeter.Hit(character, { Impact = { Reaction = "Launch", Height = 6, HangSeconds = 0.3 } })
	end
end

local function slidAsItStands(world, Teeter, character)
	knockDown(Teeter, character)
	Game.await(world, character, Game.RECOVERING)
	Game.await(world, character, Game.IDLE)
	return function()
		local nudge = { Reaction = "Flinch", StunSeconds = 0.5, Distance = 1 }
		Teeter.Hit(character, { Impact = nudge, Intensity = 0.2 })
	end
end

local function wokenCorpse(world, Teeter, character)
	Teeter.Configure({ RagdollOnDeath = true })
	knockDown(Teeter, character)
	character.Humanoid.Health = 0
	world:stepUntil(function()
		return Teeter.GetController(character).Mode == "Frozen"
	end, 10)
	world:step(0.6)
	return function()
		assert(Teeter.Push(character, Vector3.new(5, 5, 0)))
	end
end

cases["nothing jumps as a move cuts into a get-up, or a frozen corpse is pushed"] = function()
	local stories = { launchedWhileRising, slidAsItStands, wokenCorpse }
	Sight.trials(12, { 2, 6, 11 }, function(number)
		local index = number - 1
		local world, Teeter, character, onlooker =
			open(VICTIMS[index // 2 % 2 + 1], DELAYS[index % 2 + 1])
		local prepare = stories[index // 4 + 1]
		local act = prepare(world, Teeter, character)
		local look, judge = watchJumps(onlooker, onlooker:find(character))
		for frame = 1, 30 do
			look(`frame {frame}`)
			if frame == 4 then
				act()
			end
			world:step()
		end
		judge(debug.info(prepare, "n"))
	end)
end

cases["the owner's joints are loose before the server's"] = function()
	local world, Teeter, character = open("player", 0.2)
	local owner = world:owner(character)
	knockDown(Teeter, character)
	world:stepUntil(function()
		return #Sight.loose(character) > 0
	end, 1)
	local neck = if Body.joint(character, "Neck"):IsA("Motor6D") then 1 else 0 -- the server's job
	local expected = #Body.joints(character) - 1 - neck
	expect.equal(#Sight.loose(owner:find(character)), expected, "the owner's loose joints")
end

cases["a fall stops the walk and its footsteps, and the get-up ends in the idle pose"] = function()
	local world, Teeter, character, onlooker = open("player", 0.2)
	local victim, arms = world:owner(character), {}
	local function arm(peer)
		local copy = peer:find(character)
		return Body.part(copy, "LowerTorso").CFrame
			:PointToObjectSpace(Body.part(copy, "LeftHand").Position)
	end
	for _, peer in { victim, onlooker } do
		arms[peer] = arm(peer)
	end
	victim:walk(-Vector3.zAxis)
	world:step(1)
	expect.equal(onlooker:playing(character), { track = "walk", sound = "footsteps" })
	knockDown(Teeter, character)
	world:step(0.4)
	Sight.during(world, 0.5, function()
		for peer in arms do
			expect.equal(peer:playing(character), {}, `what {peer.name} plays for a limp body`)
		end
	end)
	victim:walk(nil)
	Game.await(world, character, Game.IDLE)
	Sight.during(world, 0.5, function()
		for peer, idle in arms do
			if peer.Teeter.GetState(peer:find(character)) == Game.IDLE then
				expect.near(arm(peer), idle, 0.3, `the hand on {peer.name}`)
			end
		end
	end)
	expect.equal(onlooker:playing(character), { track = "idle" })
end

return cases
