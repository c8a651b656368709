-- Server authority, in a world where any ownership call or client's attribute write throws.

local Check = require("../Check")
local Game = require("../Game")
local Sight = require("../Sight")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local FORWARD = -Vector3.zAxis
local NODDING = { Neck = CFrame.Angles(0.4, 0, 0) }

local cases = {}

local function open(options)
	options = table.clone(options or {})
	options.authority = "Server"
	return Game.new(options)
end

local function playing(character)
	return character.Humanoid.Animator:GetPlayingAnimationTracks()
end

-- The most radians by which a peer sees the head turned from the root, over some seconds.
local function mostNod(world, peer, character, seconds)
	local copy, most = peer:find(character), 0
	Sight.during(world, seconds, function()
		local along = copy.Head.CFrame.UpVector:Dot(copy.PrimaryPart.CFrame.UpVector)
		most = math.max(most, math.acos(math.min(along, 1)))
	end)
	return most
end

cases["the server drives a player and an NPC through every state, and puts all back"] = function()
	for _, skew in { -0.1, 0.1 } do
		local world, Teeter = open({ rig = "Mixed", seed = if skew > 0 then 1 else 3 })
		local client = Game.join(world, { latency = 0.05, skew = skew })
		local npc = world:spawn({ position = Vector3.xAxis * 12 })
		world:settle()
		for _, character in { client.character, npc } do
			local unchanged, states =
				Game.remember(world, character), Game.states(client, character)
			local copy = client:find(character)
			local writes, from = client:watch(copy), character:GetPivot().Position
			Teeter.Begin(character, FORWARD, { Seed = 1 })
			world:step(0.4)
			assert((character:GetPivot().Position - from).Magnitude > 1, "it did not lurch")
			Teeter.Ragdoll(character)
			world:step(1)
			expect.equal({ Teeter.GetController(character).Driver }, {})
			assert(copy:GetPivot().Y < 1, "the client does not see it lying")
			Check.peersAgree(world, character)
			Teeter.Recover(character)
			Game.await(world, character, Game.IDLE)
			world:step(2)
			expect.equal(states, { Game.STAGGERING, Game.RAGDOLL, Game.RECOVERING, Game.IDLE })
			writes.written.Transform, writes.written.CFrame = nil, nil
			expect.equal({ writes.written, writes.called.ChangeState }, { {} })
			unchanged()
		end
		local from = client.character:GetPivot().X
		client:walk(-Vector3.xAxis)
		world:step(1)
		assert(from - client.character:GetPivot().X > 10, "the player cannot walk")
	end
end

cases["a client knows in time, though the setting and the hit come in one frame"] = function()
	local world, Teeter = Game.new({ authority = "Server" })
	local client = Game.join(world, { skew = 0.2 })
	Teeter.Configure({ Authority = "Server" })
	Teeter.Ragdoll(client.character)
	world:step(0.1)
	local late = Game.join(world, { position = Vector3.xAxis * 9 })
	world:step(0.5)
	for _, peer in { client, late } do
		expect.equal(peer.Teeter.GetState(peer:find(client.character)), Game.RAGDOLL)
	end
	Check.peersAgree(world, client.character)
end

cases["a client cannot claim the setting, and a second copy on it is still noticed"] = function()
	local world, Teeter = Game.new()
	local client, npc = Game.join(world), world:spawn({ position = Vector3.xAxis * 9 })
	client.game:FindFirstChild("TeeterRemote", true):FireServer(buffer.fromstring("\0"))
	world:settle()
	Teeter.Ragdoll(npc)
	world:step(1)
	expect.equal(Teeter.GetController(npc).Driver, client.player)

	local other = Game.join((open()))
	other:requireInNewVM()
	assert(string.find(other.warnings[1], "second copy"), "no warning")
end

cases["a held body is left alone, and a corpse revives"] = function()
	local world, Teeter = open()
	Teeter.Configure({ RagdollOnDeath = true })
	local character = Game.join(world, { latency = 0.1 }).character
	character.PrimaryPart.Anchored = true
	Teeter.Begin(character, FORWARD, { Seed = 1 })
	world:step(0.2)
	expect.equal(Game.count(character, "LinearVelocity"), 0)
	character.PrimaryPart.Anchored = false
	world:step(0.1)
	expect.equal(Game.count(character, "LinearVelocity"), 1)
	character.Humanoid.Health = 0
	world:step(1.5)
	assert(character:GetPivot().Y < 1, "it did not fall")
	character.Humanoid.Health = 100
	Teeter.Reset(character)
	world:step(1)
	expect.equal(character.Humanoid:GetState().Name, "Running")
	expect.near(character:GetPivot().Y, 3, 0.01)
end

cases["a flinch shows through a track, which plays again as it was"] = function()
	local world, Teeter = open()
	local onlooker, npc = Game.join(world, { character = false, latency = 0.05 }), world:spawn()
	world:animate(npc, {})
	local track = playing(npc)[1]
	track:Play(0, 0.5, 2)
	world:settle()
	Teeter.Hit(npc, { Impact = "Bullet", Direction = FORWARD, Part = npc.Head })
	assert(mostNod(world, onlooker, npc, 0.4) > 0.1, "the track hid the flinch")
	expect.equal(playing(npc), {})
	world:stepUntil(function()
		return track.IsPlaying
	end)
	expect.equal({ track.WeightTarget, track.Speed }, { 0.5, 2 })
end

cases["a track that starts during a reaction waits for its end, unless it plays once"] = function()
	for _, looped in { true, false } do
		local world, Teeter = open()
		local npc = world:spawn()
		world:animate(npc, NODDING)
		local track = playing(npc)[1]
		track:Stop(0)
		track.Looped = looped
		Teeter.Begin(npc, FORWARD, { Seed = 1 })
		world:step(0.2)
		track:Play()
		world:step()
		expect.equal(playing(npc), {})
		Game.await(world, npc, Game.IDLE)
		world:step(0.1)
		expect.equal(track.IsPlaying, looped)
	end
end

cases["of Animate's tracks, only the one that it wants comes back"] = function()
	for _, falls in { false, true } do
		local world, Teeter = open({ stockAnimate = true })
		local client = Game.join(world)
		local character, started = client.character, {}
		client:walk(Vector3.xAxis)
		world:step(0.5)
		local walk = playing(character)[1]
		if falls then
			Teeter.Ragdoll(character)
		else
			Teeter.Hit(character, { Impact = "Bullet", Direction = FORWARD })
		end
		client:walk(nil)
		world:step(0.1)
		character.Humanoid.Animator.AnimationPlayed:Connect(function(track)
			started[track] = true
		end)
		world:step(1)
		Teeter.Recover(character)
		world:step(5)
		expect.equal({ started[walk], client:playing(character).track }, { nil, "idle" })
	end
end

cases["with physics, an onlooker sees a whole body fall and get up"] = function()
	local world, Teeter = open({ physics = true })
	local character = Game.join(world, { latency = 0.05 }).character
	local onlooker = Game.join(world, { latency = 0.05, character = false })
	local seen, gap, lowest = onlooker:find(character), Sight.worst(), math.huge
	world:step(0.5)
	Teeter.Hit(character, { Impact = "Explosion", Direction = FORWARD })
	Sight.throughout(world, character, function()
		gap.note(Sight.gap(seen))
		lowest = math.min(lowest, seen.Head.Position.Y)
	end)
	gap.atMost(0.5, "studs by which a joint opened")
	assert(lowest < 1.5 and seen.Head.Position.Y > 4, "it did not fall and rise")
end

cases["a sitter is ejected with no ownership call"] = function()
	local world, Teeter = open()
	Teeter.Configure({ SeatPolicy = "Eject" })
	local npc = world:spawn()
	world:seat(npc, world:block(CFrame.new(9, 1, 0), Vector3.one, { ClassName = "Seat" }))
	world:step(0.2)
	expect.equal({ Teeter.Ragdoll(npc), npc.Humanoid.SeatPart }, { true })
end

cases["a flinch stops tracks though PoseOnServer is off"] = function()
	local world, Teeter = open()
	Teeter.Configure({ PoseOnServer = false })
	local npc = world:spawn()
	world:animate(npc, NODDING)
	Teeter.Hit(npc, { Impact = "Bullet", Direction = FORWARD })
	world:step(0.2)
	expect.equal(playing(npc), {})
end

return cases
