-- The scripts in examples/, pasted into a game as they stand.

local fs = require("@lune/fs")

local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3
local IDLE, STAGGERING, RAGDOLL = 0, 1, 2

local cases = {}

local function paste(world, name)
	local source = fs.readFile(`examples/{name}.server.luau`)
	assert(#string.split(source, "\n") <= 80, "an example is under 80 lines")
	world:script("Script", name, source, world.server.game.ServerScriptService)
	world:settle()
end

local function facing(z)
	return { position = Vector3.new(0, 0, z), heading = math.pi }
end

cases["a combo wears through a guard, which saves only health"] = function()
	local world, Teeter = Game.new()
	local attacker, defender = Game.join(world), Game.join(world, facing(-4))
	paste(world, "melee")
	defender.game.ReplicatedStorage.Melee:FireServer("Guard")
	local broken, fractions = Game.collect(Teeter.PoiseBroken), {}
	for swing = 1, 3 do
		world:step(0.5)
		attacker.game.ReplicatedStorage.Melee:FireServer("Swing")
		attacker.game.ReplicatedStorage.Melee:FireServer("Swing")
		world:step(0.05)
		fractions[swing] = Teeter.GetPoise(defender.character):GetPoiseFraction()
	end
	expect.equal(fractions, { 0.78, 0.505, 1 })
	expect.equal(
		{ #broken, broken[1][2], defender.character.Humanoid.Health },
		{ 1, "Flinch", 100 }
	)
	assert(not Teeter.CanAct(defender.character))
end

cases["a boss in mid-swing takes a quarter of the poise, and lands its blow"] = function()
	local world, Teeter = Game.new()
	local player, boss = Game.join(world), world:spawn(facing(-4))
	boss:AddTag("Boss")
	paste(world, "melee")
	world:step(2.2)
	player.game.ReplicatedStorage.Melee:FireServer("Swing")
	world:step(1)
	expect.equal(Teeter.GetPoise(boss):GetState().Current, 250 - 5.5)
	expect.equal({ boss.Humanoid.Health, player.character.Humanoid.Health }, { 92, 76 })
	boss:Destroy()
	world:step(5)
end

cases["a shotgun's victim flinches at the click, dies, and lies there after the respawn"] = function()
	local world, Teeter = Game.new()
	local shooter = Game.join(world, { latency = 0.075 })
	local target = Game.join(world, facing(-20))
	local victim, camera = target.character, shooter.workspace.CurrentCamera
	paste(world, "gun")
	world:script("LocalScript", "gun", fs.readFile("examples/gun.client.luau"), shooter.player)
	world:step(0.5)
	for _, wrong in { Vector3.one * math.huge, "not a point" } do
		shooter.game.ReplicatedStorage.Shoot:FireServer(wrong, 0 / 0)
	end
	camera.CFrame = CFrame.new(0, 5, 8)
	shooter:pointAt(victim.Head.Position, "MouseButton1")
	world:step(2 / 60)
	assert(not Game.joint(shooter:find(victim), "Neck").Transform:FuzzyEq(CFrame.identity, 0.02))
	expect.equal(victim.Humanoid.Health, 100, "before the server has heard")
	world:step(0.6)
	assert(victim.Humanoid.Health <= 100 - 12 - 6, "several pellets landed")
	while victim.Humanoid.Health > 0 do
		assert(world.now < 10)
		shooter:pointAt(victim.UpperTorso.Position, "MouseButton1")
		world:step(0.6)
	end
	world:step(3)
	local place = victim.LowerTorso.Position
	assert(place.Z < -20.1, "the last shot threw it")
	world:respawn(target, facing(40))
	world:step(1)
	local corpses = Teeter.GetCharacters()
	expect.equal(#corpses, 1)
	assert(corpses[1] ~= victim)
	-- Without `physics` the floor holds up the root, which a stumble has offset from the torso.
	local offset = corpses[1].LowerTorso.Position - place
	expect.near(offset * Vector3.new(1, 0, 1), Vector3.zero, 0.1)
end

cases["a bomb throws the nearest of a crowd, staggers the next and leaves the furthest"] = function()
	local world, Teeter = Game.new()
	Game.join(world, { position = Vector3.new(0, 0, 60) })
	local rings = {}
	for ring, radius in { 6, 14, 26 } do
		rings[ring] = {}
		for place = 1, 12 do
			local position = CFrame.Angles(0, place * math.pi / 6, 0).LookVector * radius
			rings[ring][place] = world:spawn({ position = position })
		end
	end
	paste(world, "explosion")
	world:block(CFrame.new(0, 0.5, 0), Vector3.one):AddTag("Bomb")
	world:step(2.1)
	for ring, state in { RAGDOLL, STAGGERING, IDLE } do
		for _, npc in rings[ring] do
			expect.equal(Teeter.GetState(npc), state, `ring {ring}`)
			assert(npc.Humanoid.Health < 100)
		end
	end
	world:stepUntil(function()
		return #Teeter.GetCharacters() == 0
	end, 12)
end

-- Where each way of installing leaves the package. Wally also writes a module that leads to it.
local INSTALLS = {
	["the model file"] = "Teeter",
	["Rojo"] = "Shared/Teeter",
	["Wally"] = "Packages/_Index/yourname_teeter@0.1.0/teeter",
	["roblox-ts"] = "rbxts_include/node_modules/@rbxts/teeter/Teeter",
}

local function install(world, way)
	local storage, names = world.server.game.ReplicatedStorage, string.split(INSTALLS[way], "/")
	local package = world:install(
		table.remove(names),
		if way == "the model file" then "dist/Teeter.rbxmx" else nil
	)
	local parent = storage
	for _, name in names do
		local folder = parent:FindFirstChild(name) or world.server.Instance.new("Folder")
		folder.Name, folder.Parent = name, parent
		parent = folder
	end
	package.Parent = parent
	if way == "Wally" then
		local link = 'return require(script.Parent._Index["yourname_teeter@0.1.0"]["teeter"])'
		world:script("ModuleScript", "Teeter", link, storage.Packages)
	end
end

cases["every example runs after every way of installing"] = function()
	for way in INSTALLS do
		local world = World.new()
		install(world, way)
		local game, client = world.server.game, world:join()
		for _, folder in { "examples", "examples/battlegrounds" } do
			for _, file in fs.readDir(folder) do
				local name, side = string.match(file, "^(%a+)%.?(%a*)%.luau$")
				local class = ({ server = "Script", client = "LocalScript" })[side]
					or "ModuleScript"
				local home = if name == "Moves"
					then game.ReplicatedStorage
					else game.ServerScriptService
				if name then
					world:script(
						class,
						name,
						fs.readFile(`{folder}/{file}`),
						if side == "client" then client.player else home
					)
				end
			end
		end
		local dummy = world:spawn(facing(-4))
		world:step(0.5)
		local attacks = {
			function()
				client.game.ReplicatedStorage.Melee:FireServer("Swing")
			end,
			function()
				client.game.ReplicatedStorage.Shoot:FireServer(dummy.UpperTorso.Position)
			end,
			function()
				client:press("E")
			end,
			function()
				world:block(CFrame.new(0, 0.5, -12), Vector3.one):AddTag("Bomb")
			end,
		}
		for place, attack in attacks do
			dummy.Humanoid.Health = 100
			dummy:PivotTo(CFrame.new(0, 3, -4))
			attack()
			world:stepUntil(function()
				return dummy.Humanoid.Health < 100
			end, 3)
			world:step(if place < #attacks then 2 else 0.1)
		end
		expect.equal(client:find(dummy):GetAttribute("StaggerState"), RAGDOLL, way)
	end
end

return cases
