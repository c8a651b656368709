-- What a game may do to a character. Each operation returns the values to log.

local Players = game:GetService("Players")

local Checks = require(game.ReplicatedStorage.TestLib.Checks)
local Runner = require(game.ReplicatedStorage.TestLib.Runner)

local MAX_NPC_COUNT = 4

local operations = {} -- each as many times as its weight

local function defineOperation(name, weight, perform)
	for _ = 1, weight do
		table.insert(operations, { name = name, perform = perform })
	end
end

local function pickLimb(state, character)
	local names = if character:FindFirstChild("Torso")
		then { "Head", "Torso", "Left Leg", "Right Arm" }
		else { "Head", "UpperTorso", "LeftLowerLeg", "RightHand" }
	return character:FindFirstChild(state:pickItem(names))
end

local function pickMove(state)
	local move = {
		Reaction = state:pickItem({ "Flinch", "Flinch", "Stagger", "Knockdown", "Launch" }),
		StunSeconds = state:pickNumber(0, 1.5),
		WalkScale = state:pickItem({ 0, 0.25, 1 }),
		Distance = state:pickNumber(0, 12),
		Height = state:pickNumber(-10, 12),
		HangSeconds = state:pickNumber(0, 0.5),
		HitStopSeconds = state:pickItem({ 0, 0.06, 0.3 }),
	}
	-- Teeter warns about a field that the reaction ignores.
	if move.Reaction ~= "Launch" then
		move.Height, move.HangSeconds = nil, nil
	end
	if move.Reaction == "Stagger" then
		move.Distance = nil
	end
	return move, `{move.Reaction}, stun {move.StunSeconds}, hit-stop {move.HitStopSeconds}`
end

local function pickAirborneCFrame(state)
	return CFrame.new(state:pickPosition() + Vector3.new(0, 8, 0))
end

-- Teeter's API

defineOperation("Hit", 10, function(state, character)
	local impact = state:pickItem({ "Bullet", "Arrow", "Melee", "Shotgun", "Explosion" })
	local part, hitCount = pickLimb(state, character), state:pickItem({ 1, 1, 5 })
	local hit = { Impact = impact, Direction = state:pickVector(1), Part = part }
	for _ = 1, hitCount do
		state.Teeter.Hit(character, hit)
	end
	return hitCount, impact, part
end)

defineOperation("Hit with a move", 12, function(state, character)
	local move, description = pickMove(state)
	local source = state:pickItem(state:getCharacters())
	state.Teeter.Hit(character, { Impact = move, Direction = state:pickVector(1), Source = source })
	return description, source
end)

local predictOnClient = Runner.defineClientFunction(function(character, hit)
	if character and character.Parent then
		Runner.getTeeter().Predict(character, hit)
	end
end)

defineOperation("Predict", 3, function(state, character)
	local player, move, description = state:pickItem(Players:GetPlayers()), pickMove(state)
	local hit =
		{ Impact = move, Direction = state:pickVector(1), Source = player.Character, Id = 1 }
	local isConfirmed = state:pickBoolean(0.7)
	predictOnClient(player, character, hit)
	if isConfirmed then
		state.Teeter.Hit(character, hit)
	end
	return player, description, isConfirmed
end)

defineOperation("Begin", 6, function(state, character)
	local preset = state:pickItem({ "Default", "Light", "Heavy", "Drunk" })
	local intensity = state:pickNumber(0, 2)
	state.Teeter.Begin(character, state:pickVector(1), { Preset = preset, Intensity = intensity })
	return preset, intensity
end)

defineOperation("Ragdoll", 6, function(state, character)
	local velocity, duration = state:pickVector(30), state:pickNumber(0.1, 1.5)
	state.Teeter.Ragdoll(character, { Velocity = velocity, Duration = duration })
	return velocity, duration
end)

defineOperation("Push", 3, function(state, character)
	local velocity, shouldReplace = state:pickVector(30), state:pickBoolean(0.5)
	state.Teeter.Push(character, velocity, { Replace = shouldReplace })
	return velocity, shouldReplace
end)

for _, name in { "Recover", "Stop" } do
	defineOperation(name, 4, function(state, character)
		state.Teeter[name](character)
	end)
end

defineOperation("Anticipate", 1, function(state, character)
	state.Teeter.Anticipate(character, state:pickVector(1))
end)

defineOperation("Hold", 5, function(state, character)
	local holder = state:pickItem(state:getCharacters())
	local options = state:pickItem({
		{},
		{ CrawlSpeed = state:pickNumber(0, 6) },
		{ By = pickLimb(state, holder) },
		{ By = pickLimb(state, holder), Part = pickLimb(state, character) },
	})
	state.holds[#state.holds + 1] = state.Teeter.Hold(character, options)
	return holder, options.By, options.Part, options.CrawlSpeed
end)

defineOperation("Release the newest hold", 5, function(state)
	local hold, velocity = table.remove(state.holds), state:pickVector(30)
	if hold then
		hold:Release(velocity)
	end
	return velocity
end)

defineOperation("LeaveCorpse", 1, function(state, character)
	state.corpses[#state.corpses + 1] = state.Teeter.LeaveCorpse(character)
end)

defineOperation("Configure", 3, function(state)
	local settings = {
		MaxSimulated = state:pickItem({ 1, 50, 50 }),
		SoftUpperBody = state:pickBoolean(0.3),
		FallSpeed = state:pickItem({ 0, 20, 60 }),
		KnockOverSpeed = state:pickItem({ 0, 8, 20 }),
	}
	state.Teeter.Configure(settings)
	return settings.MaxSimulated,
		settings.SoftUpperBody,
		settings.FallSpeed,
		settings.KnockOverSpeed
end)

-- The game's own changes

defineOperation("anchor", 2, function(state, character)
	local root = character.HumanoidRootPart
	state:unpin(character)
	if not root.Anchored then
		root.Anchored = true
		state.undoPin[character] = function()
			root.Anchored = false
		end
	end
end)

defineOperation("weld to a post", 2, function(state, character)
	local root, weld = character.HumanoidRootPart, Instance.new("Weld")
	state:unpin(character)
	local post = Runner.createBlock(root.Position + Vector3.yAxis * 3, Vector3.one, true)
	post.CanCollide, weld.Part0, weld.Part1, weld.Parent = false, post, root, post
	state.undoPin[character] = function()
		post:Destroy()
	end
end)

defineOperation("unpin", 8, function(state, character)
	state:unpin(character)
end)

defineOperation("set the network owner", 4, function(state, character)
	local root, owner = character.HumanoidRootPart, state:pickItem({ "server", "player", "auto" })
	local player = state:pickItem(Players:GetPlayers())
	if not root:CanSetNetworkOwnership() then
		return "not possible"
	elseif owner == "auto" then
		root:SetNetworkOwnershipAuto()
	else
		root:SetNetworkOwner(if owner == "player" then player else nil)
	end
	return owner, player
end)

defineOperation("kill", 2, function(state, character)
	state.Teeter.Configure({ RagdollOnDeath = true }, character)
	character.Humanoid.Health = 0
end)

defineOperation("revive and Reset", 5, function(state, character)
	if state.isRevivable[character] then
		character.Humanoid.Health = 100
	end
	state.Teeter.Reset(character)
end)

defineOperation("clone", 2, function(state)
	local original = state:pickItem(state.npcs)
	state:unpin(original)
	local clone = original:Clone()
	clone:PivotTo(pickAirborneCFrame(state))
	state:addNpc(clone, state.rigs[original])
	if #state.npcs > MAX_NPC_COUNT then
		state:removeNpc(1)
	end
	return original, clone
end)

defineOperation("replace an NPC", 2, function(state)
	local index = state.rng:NextInteger(1, #state.npcs)
	local removed = state.npcs[index]
	local rig = state.rigs[removed]
	state:removeNpc(index)
	state:addNpc(Runner.createRig(rig, state:pickPosition()), rig)
	return removed
end)

defineOperation("teleport", 2, function(state, character)
	state:unpin(character)
	character:PivotTo(pickAirborneCFrame(state))
end)

defineOperation("walk", 3, function(state, character)
	local direction = state:pickItem({ Vector3.zero, Vector3.zero, state:pickPosition().Unit })
	Checks.setMoveDirection(character, direction)
	return direction
end)

defineOperation("respawn a player", 1, function(state)
	local player = state:pickItem(Players:GetPlayers())
	state:unpin(player.Character)
	player:LoadCharacterAsync()
	return player
end)

local Operations = {}

-- Performs one operation on one character. It is logged first, in case it throws.
function Operations.performRandomOperation(state)
	local operation, character = state:pickItem(operations), state:pickItem(state:getCharacters())
	print(`{character} ({Checks.getStateName(character)}): {operation.name}`)
	local details = table.pack(operation.perform(state, character))
	if details.n > 0 then
		print("   ", table.unpack(details, 1, details.n))
	end
end

return Operations
