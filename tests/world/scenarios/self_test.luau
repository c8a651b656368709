-- The SelfTest place, as Rojo builds it.

local fs = require("@lune/fs")

local Humanoids = require("../engine/Humanoids")
local Mechanism = require("../engine/Mechanism")
local Node = require("../engine/Node")
local Onlookers = require("../engine/physics/Onlookers")
local Ownership = require("../engine/Ownership")
local SelfTest = require("../SelfTest")
local Stock = require("../engine/Stock")
local World = require("../engine/World")
local expect = require("../expect")

local Vector3 = World.Vector3
local open, only, checksOf, play = SelfTest.open, SelfTest.only, SelfTest.checksOf, SelfTest.play
local named, expectNothingLeft = SelfTest.named, SelfTest.expectNothingLeft
local expectCaught, ignoring = SelfTest.expectCaught, SelfTest.ignoring

local cases = {}

cases["every reference in the place resolves"] = function()
	local world, references = open({}), 0
	local dummy = world.server.game.ReplicatedStorage.Dummy
	expect.equal(dummy.PrimaryPart, dummy.HumanoidRootPart)
	for _, instance in world.server.game:GetDescendants() do
		for attribute in instance:GetAttributes() do
			local property = string.match(attribute, "^Rojo_Target_(.+)")
			if property then
				assert(instance[property], `{instance:GetFullName()}.{property} is nil`)
				references += 1
			end
		end
	end
	expect.equal(references, 3 + 2 * (15 + 14 + 19) + 2 * (15 + 6))
end

cases["with two clients, on rigid bodies, no row fails"] = function()
	local world = open({ studio = true, physics = true, stockAnimate = "Players" })
	local first = world:join({ latency = 0.03 })
	world:join({ latency = 0.05, position = Vector3.new(8, 0, 0) })

	-- The world neither throttles nor climbs unless it is told to, and sends no floor's spin.
	local space, climber = world.server.workspace, nil
	local rows, text = play(world, function()
		local dummy, floor = space:FindFirstChild("Dummy"), space:FindFirstChild("Carousel")
		if floor and first:find(floor) then
			first:find(floor).AssemblyAngularVelocity = floor.AssemblyAngularVelocity
		end
		if dummy and dummy:GetPivot().Z > 300 and first:find(dummy) then
			first:throttle(dummy, true)
		elseif dummy and dummy ~= climber and space:FindFirstChildOfClass("TrussPart") then
			climber = dummy
			world:force(dummy, "Climbing")
		end
	end)
	expect.equal(named(rows, "FAIL"), {}, text)
	expect.equal(named(rows, "not run"), {
		"Rigs: a higher-fidelity one",
		"Rigs: a Single Collider's box is found by its weld to the root",
		"Surroundings: streamed out",
		"Owners: a velocity write takes an automatically owned NPC, and leaves it automatic",
		"Modes: under server authority, a player stumbles",
		"Modes: under server authority, a player falls, and their client is told",
		"Modes: under server authority, a player's tracks stop for a pose, and play again",
		"Modes: under server authority, a client sees an animated NPC flinch",
		"Modes: with the controller library, a released player stays down and lies still",
	})
	assert(string.find(text, `: {#named(rows, "pass")} pass, 0 FAIL, 5 noted, 9 not run\n`), text)
	assert(string.find(text, "\nPackage %S+@%d%S+, engine 0.0.0.0 in Studio, clients: 2\n"), text)
	expectNothingLeft(world)

	-- One line of the manual may cover several rows, so it need only have each of their words.
	local manual = fs.readFile("docs/reference/self-test.md")
	for _, row in rows do
		local group, name = string.match(row.name, "^(%w+): (.+)")
		local section = string.match(manual, `\n## {group}\n(.-)\n## `)
		local words = if group == "Traces" then "" else string.gsub(name, ", on %a+ %a+$", "")
		for word in string.gmatch(words, "%w+") do
			assert(
				string.find(section, word, 1, true),
				`docs/reference/self-test.md lacks "{row.name}"`
			)
		end
	end
end

cases["a row fails in an engine that replicates the server's Transform"] = function()
	expectCaught(
		"Transform does not",
		"Transform arrived",
		Node.NEVER_REPLICATED,
		"Transform",
		function()
			return nil
		end
	)
end

cases["rows fail in an engine whose Humanoid states go astray"] = function()
	local unsent = ignoring(function(humanoid)
		return not Humanoids.isMine(humanoid)
	end)
	local anchored = ignoring(function(humanoid)
		return Humanoids.rootOf(humanoid).props.Anchored
	end)
	expectCaught("reach the server", "state", Humanoids, "enter", unsent)
	expectCaught("sees a player enter", "FallingDown was seen", Humanoids, "enter", unsent)
	expectCaught("anchored after", "state", Humanoids, "enter", anchored)
	expectCaught("stops a player's", "tracks playing while down", Stock, "stateChanged", ignoring())
end

cases["rows fail in an engine that tells owners and onlookers less"] = function()
	local touches = ignoring(function(_, event)
		return event == "Touched"
	end)
	local others = ignoring(function(part)
		return not Ownership.isMine(part)
	end)
	expectCaught("Touched", "the landing was felt", Node, "fire", touches)
	expectCaught("reach the server", "speed, studs/s", Mechanism, "setMotion", others)
	expectCaught("where it is put", "strayed, studs", Mechanism, "place", others)
	expectCaught("where it is put", "gap with physics", Onlookers, "show", ignoring())
	expectCaught("at once", "given", Ownership, "resolve", ignoring())
end

cases["rows fail in an engine that keeps or copies instances otherwise"] = function()
	local unmarked = ignoring(function(_, tag)
		return tag == "Marked"
	end)
	local unwelded = ignoring(function(node, key)
		return key == "Part0" and node.class.name == "Weld"
	end)
	local function losing(property)
		return ignoring(function(_, key)
			return key == property
		end)
	end
	local function cameraAsFolder(usual)
		return function(peer, className, ...)
			return usual(peer, if className == "Camera" then "Folder" else className, ...)
		end
	end
	expectCaught("a clone", "tag kept", Node, "setTag", unmarked)
	expectCaught("second VM", "Archivable, in an Actor", Node, "set", losing("Archivable"))
	expectCaught("under a Camera", "mass added", Node, "set", unwelded)
	expectCaught("before the server", "loose joints", Node, "set", losing("IsKinematic"))
	expectCaught("do not replicate", "instances that arrived", Node, "new", cameraAsFolder)
end

cases["the velocity write's row passes where NPCs near a player are given to that client"] = function()
	local world = open(
		{ physics = true, autoOwnerRange = 30 },
		{ Checks = only("a velocity write") }
	)
	world:join()
	local rows, text = play(world)
	expect.equal(rows[1].result, "pass", text)
end

cases["a stumble with a soft upper body fails the second client's row"] = function()
	local world = open({ physics = true }, { Checks = only("sees a player stumble") })
	local Teeter = world.server:require(world.server.game.ReplicatedStorage.Packages.Teeter)
	Teeter.Configure({ SoftUpperBody = true })
	world:join()
	world:join({ position = Vector3.new(8, 0, 0) })
	local _, text = play(world)
	assert(string.find(text, "**widest gap, studs:", 1, true), text)
end

cases["a Single Collider's row fails when the box is held by something else"] = function()
	for result, holder in { pass = "HumanoidRootPart", FAIL = "LowerTorso" } do
		local world = open({}, { Checks = only("Single Collider") })
		local character = world:join({ singleCollider = true }).character
		character.Box.Weld.Part0 = character[holder]
		local rows, text = play(world)
		expect.equal(rows[1].result, result, text)
	end
end

cases["with one client and immediate signals, rows that need two say so"] = function()
	local options = { signals = "Immediate", newestFirst = true }
	local world = open(options, { Checks = only("Posing:", "Onlookers: a second", "Network:") })
	world:join()
	local rows, text = play(world)
	expect.equal(named(rows, "FAIL"), {}, text)
	local reasons = {}
	for _, row in rows do
		reasons[row.name] = if row.result == "not run" then row.detail else nil
	end
	local two = "needs two clients: use Server & Clients, with 2"
	local still = "needs the player's character to be playing an animation"
	expect.equal(reasons, {
		["Posing: a track overwrites PreAnimation's write"] = still,
		["Posing: a layer does not drift while throttled"] = still,
		["Network: what a second client sees of an owner's changes"] = two,
		["Onlookers: a second client sees a player stumble"] = two,
		["Onlookers: a second client sees a player fall"] = two,
		["Onlookers: a second client sees a player enter Physics through FallingDown"] = two,
		["Network: a limp NPC outlasts an owner who leaves"] = two,
	})
	assert(string.find(text, "order: newest, middle, oldest"), text)
	expectNothingLeft(world)
end

cases["one wrong bit in a trace fails its rows, and names the field"] = function()
	local function flipLastBit(source)
		local flipped = string.gsub(
			source,
			" (" .. string.rep("%x", 15) .. ")(%x) ",
			function(high, low)
				return string.format(" %s%x ", high, bit32.bxor(tonumber(low, 16), 1))
			end,
			1
		)
		return flipped
	end
	local world = open({}, {
		Checks = checksOf('return require("@self/Traces")'),
		["Parity/Traces/Stumble"] = flipLastBit,
	})
	world:join()
	local rows, text = play(world)
	expect.equal(named(rows, "FAIL"), { "stumble, on the server", "stumble, on a client" })
	expect.equal(#named(rows, "pass"), #rows - 2)
	local actual, expected = string.match(text, "%*%*seed 0, tick %d+, [%w.]+: (%S+) %((%S+)%)%*%*")
	assert(actual ~= expected, text)
	expect.near(tonumber(actual), tonumber(expected), math.abs(tonumber(expected)) * 1e-15)
end

cases["a check that throws or hangs fails its own row, and is tidied up after"] = function()
	local checks = [[
		local Props, Trial, checks = require("./Props"), require("./Trial"), {}
		Trial.onBothSides(checks, "throws", function(trial)
			Props.dummy(trial)
			error("one | two\nthree", 0)
		end)
		Trial.onBothSides(checks, "hangs", function(trial)
			Props.scenery(trial, Instance.new("Part"), CFrame.identity, Vector3.one)
			coroutine.yield()
		end)
		Trial.onBothSides(checks, "measures NaN", function(trial) trial.within("x", 0 / 0, 0, 1) end)
		Trial.onBothSides(checks, "goes on", function(trial) trial.within("x", 0.5, 0, 1) end)
		return checks
	]]
	local world = open({}, { Checks = checksOf(checks) })
	world:join({ latency = 0.05 })
	local rows = play(world)
	expect.equal(named(rows, "pass"), { "goes on, on the server", "goes on, on a client" })
	expect.equal(#named(rows, "FAIL"), 6)
	for side = 1, 2 do
		expect.equal(rows[side].detail, "**error: one   two three (none)**")
		expect.equal(rows[2 + side].detail, "**error: still running after 40 s (none)**")
	end
	expectNothingLeft(world)
end

cases["with no client, the server's rows still run"] = function()
	local rows = play(open({}, { Checks = checksOf('return require("@self/Walking")') }))
	for _, row in rows do
		local needsClient = string.find(row.name, "on a client$")
		expect.equal(row.result, if needsClient then "not run" else "pass", row.name)
	end
	expect.equal(rows[#rows].detail, "needs a client: use Play, not Run")
end

return cases
