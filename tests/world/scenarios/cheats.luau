-- What a client gains by lying, flooding or replaying: nothing.

local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3
local IDLE, STAGGERING = 0, 1

local LONG = { BalanceDrain = 0, MisstepChance = 0, MinDuration = 5 }

local cases = {}

cases["a message about the first hit changes nothing after the second"] = function()
	local function secondStumble(replayFirst)
		local world, Teeter = Game.new()
		local client = Game.join(world)
		Game.join(world)
		local ended, messages = Game.endings(world, client.character), client:record()
		client:walk(Vector3.zAxis)
		Teeter.Begin(client.character, Vector3.xAxis, { Preset = LONG, Seed = 1 })
		world:step(0.5)
		client:walk(nil)
		local old = table.clone(messages)
		Teeter.Begin(client.character, Vector3.xAxis, { Seed = 2 })
		for _, message in if replayFirst then old else {} do
			client:replay(message)
		end
		Game.await(world, client.character, IDLE)
		assert(#old > 3)
		return ended[1]
	end
	expect.equal(secondStumble(true), secondStumble(false))
end

local function report(since, tick, x, z, claims)
	local change = { Source = 0, Tick = tick, X = x, Z = z, Amount = 0 }
	for key, value in claims or {} do
		change[key] = value
	end
	return { Since = since % 65536, Change = change }
end

local function recovery(client)
	return { Mode = 0, Since = 0, Preset = client.Teeter.Presets.Default, Recovered = true }
end

-- Sends one message from a client, as a cheat would build it.
local function forger(client)
	local Protocol = Game.internal(client, "Net/Protocol")
	local remote = client.game:FindFirstChild("TeeterRemote", true)
	local Packing = Game.internal(client, "Net/Packing")
	local function forge(name, character, message)
		local batch = Protocol.newBatch(false)
		Protocol.add(batch, Packing[name], client:find(character), message)
		Protocol.send({ batch }, function(...)
			remote:FireServer(...)
		end)
	end
	return forge, remote
end

cases["a dead or unrelated client's floods and noise change nothing"] = function()
	local function play(flooding)
		local world, Teeter = Game.new({ inspect = true })
		local victim, pest =
			Game.join(world), Game.join(world, { position = Vector3.new(50, 0, 0) })
		pest.character.Humanoid.Health = 0
		local ended, random = Game.endings(world, victim.character), World.random(7)
		local forge, remote = forger(pest)
		Teeter.Begin(victim.character, nil, { Preset = "Heavy", Seed = 3 })
		world:step(0.1)
		local records = Game.internal(world.server, "Runtime/Characters").byModel
		local sent, since = pest.down.bytes, records[victim.character].Character.Since
		for index = 1, if flooding then 1000 else 0 do
			for _, character in { victim.character, pest.character } do
				forge("Hello", character)
				forge("Ask", character)
				forge("Alive", character, { Limp = true })
				forge(
					"Report",
					character,
					report(since, index % 40, 100, 0, { Amount = 100, Airborne = true })
				)
				forge("Disturb", character, { Since = since % 65536, Amount = 1 })
				forge("Entered", character, recovery(pest))
			end
			local noise = buffer.create(random:NextInteger(0, 40))
			for offset = 0, buffer.len(noise) - 1 do
				buffer.writeu8(noise, offset, random:NextInteger(0, 255))
			end
			remote:FireServer(noise, pest:find(victim.character), 0 / 0, {})
			remote:FireServer(({ "text", 5, {}, buffer.create(5000) })[index % 5])
			if index % 50 == 0 then
				world:step()
			end
		end
		Game.await(world, victim.character, IDLE)
		world:step(1)
		assert(pest.down.bytes - sent < 50000, "the answers are bounded")
		return ended[1], world.server:census().entries
	end
	local ending, entries = play(true)
	local quietEnding, quietEntries = play(false)
	expect.equal(ending, quietEnding)
	expect.near(entries, quietEntries, 20)
end

cases["a driver who lies gains no more than perfect steering, and never time"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world)
	local forge, ended = forger(client), Game.endings(world, client.character)
	local Characters, InputRules =
		Game.internal(client, "Runtime/Characters"), Game.internal(client, "Model/Sync/InputRules")
	local old, forging = {}, false
	client.intercept = function(message)
		if forging and #old < 30 then
			table.insert(old, message)
		end
		return forging -- its honest reports never leave
	end

	-- `lie(since, tick, stumble)` runs each frame. Returns the falls in 12 stumbles.
	local function falls(lie)
		local count = 0
		for seed = 1, 12 do
			table.clear(ended)
			Teeter.Begin(
				client.character,
				Vector3.xAxis,
				{ Preset = "Heavy", Intensity = 1.5, Seed = seed }
			)
			local began = world.now
			world:stepUntil(function()
				local own = client:find(client.character)
				if client.Teeter.GetState(own) == STAGGERING then
					local state = Characters.byModel[own].Character
					InputRules.withdraw(state.Replay)
					forging = true
					lie(
						state.Since,
						math.round((world.now - began) * 60),
						state.Replay.Live.Stumble
					)
					forging = false
				end
				return ended[1] ~= nil
			end, 10)
			assert(world.now - began >= (ended[1][1] - 2) / 60, "the verdict did not come early")
			count += if ended[1][2] == 2 then 1 else 0
			Game.restart(world, client)
		end
		return count
	end
	local function steer(strength, claims)
		return function(since, tick, stumble)
			local x, z =
				math.round(stumble.DirectionX * strength), math.round(stumble.DirectionZ * strength)
			forge("Report", client.character, report(since, tick + 1, x, z, claims))
		end
	end

	local perfect, silent = falls(steer(100)), falls(function() end)
	assert(perfect < silent, "steering helps")
	assert(falls(steer(127)) >= perfect, "a stick pushed past its end")
	expect.equal(falls(steer(0, { Source = 1 })), silent, "speaking for the world")
	local function claimRecovery(since, tick)
		forge("Entered", client.character, recovery(client))
		forge("Report", client.character, report(since, tick + 600, 100, 0))
	end
	expect.equal(falls(claimRecovery), silent, "claims, and reports from the future")
	local function replayOld()
		for _, message in old do
			client:replay(message)
		end
	end
	expect.equal(falls(replayOld), silent, "a flood of old messages")
end

cases["a floor with a NaN velocity does not break Begin"] = function()
	local world, Teeter = Game.new()
	local plank = world:block(CFrame.new(0, 9.5, 0), Vector3.new(40, 1, 40))
	local client = Game.join(world, { position = Vector3.new(0, 10, 0) })
	world:scriptVelocity(plank, Vector3.new(0 / 0, 0, 0))
	local ok, problem = pcall(Teeter.Begin, client.character, Vector3.xAxis)
	world:scriptVelocity(plank, nil)
	world:step(20)
	expect.equal({ ok, Teeter.GetState(client.character) }, { true, IDLE }, tostring(problem))
end

cases["another player's velocity cannot forge an impact"] = function()
	local world, Teeter = Game.new()
	local impacts = Game.collect(Teeter.Impacted)
	local victim, cheat = Game.join(world), Game.join(world, { position = Vector3.new(3, 0, 0) })
	Teeter.Ragdoll(victim.character, { Duration = 0 })
	world:step(2)
	world:scriptVelocity(cheat.character.HumanoidRootPart, Vector3.new(1e9, 0, 0))
	world:touch(victim.character.Head, cheat.character.HumanoidRootPart)
	world:step()
	assert(not impacts[1] or impacts[1][3] < 500, `Impacted at {impacts[1] and impacts[1][3]}`)
end

cases["a floor's velocity cannot fling one who stumbles on it"] = function()
	local world, Teeter = Game.new()
	local plank = world:block(CFrame.new(0, 9.5, 0), Vector3.new(40, 1, 40))
	local client = Game.join(world, { position = Vector3.new(0, 10, 0) })
	Teeter.Begin(client.character, Vector3.xAxis, { Seed = 4 })
	world:step(0.1)
	world:scriptVelocity(client:find(plank), Vector3.new(1e5, 0, 0))
	world:step(2 / 60)
	local mover = client:find(client.character).HumanoidRootPart.TeeterLurch.LinearVelocity
	assert(mover.PlaneVelocity.Magnitude < 1000, `driven at {mover.PlaneVelocity}`)
end

cases["a driver's disturbances are not relayed to everyone without limit"] = function()
	local world, Teeter = Game.new()
	local cheat, other = Game.join(world), Game.join(world, { position = Vector3.new(900, 0, 0) })
	Teeter.Begin(cheat.character, nil, { Seed = 4 })
	world:step(0.05)
	local bytes, own = other.down.bytes, cheat:find(cheat.character)
	for _ = 1, 120 do
		local balance = cheat.Teeter.GetController(own).Balance
		for _ = 1, if balance then 400 else 0 do
			balance:Disturb(0.01)
		end
		world:step()
	end
	assert(other.down.bytes - bytes < 2000, `{other.down.bytes - bytes} bytes to a bystander`)
end

cases["only a limp body's driver can claim an impact, and no more than a body can have"] = function()
	local world, Teeter = Game.new()
	local cheat, other = Game.join(world), Game.join(world, { position = Vector3.new(9, 0, 0) })
	local heard, forge = Game.collect(other.Teeter.Impacted), forger(cheat)
	local function claim(character)
		table.clear(heard)
		for _ = 1, 60 do
			local tick = math.floor(cheat.workspace:GetServerTimeNow() * 60) % 65536
			local impact =
				{ Tick = tick, Joint = 2, Speed = 99, NormalX = 0, NormalY = 1, NormalZ = 0 }
			forge("Impacted", character, impact)
			world:step()
		end
		return #heard
	end
	expect.equal(claim(cheat.character), 0, "standing")
	Teeter.Ragdoll(cheat.character, { Duration = 0 })
	Teeter.Ragdoll(other.character, { Duration = 0 })
	world:step(2) -- both have really hit the floor by now
	expect.equal(claim(other.character), 0, "another's body")
	expect.equal(claim(cheat.character), 0, "at rest")
	cheat:find(cheat.character):PivotTo(World.CFrame.new(0, 2000, 0))
	world:step(0.6)
	expect.equal(claim(cheat.character), 3, "in a second of free fall")
end

return cases
