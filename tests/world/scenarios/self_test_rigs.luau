-- The self-test's rows for Motor6Ds, R6 and the engine modes, in engines that break them.

local Authority = require("../engine/Authority")
local Controllers = require("../engine/Controllers")
local Humanoids = require("../engine/Humanoids")
local Mechanism = require("../engine/Mechanism")
local Motion = require("../engine/Motion")
local Node = require("../engine/Node")
local Ownership = require("../engine/Ownership")
local Rigs = require("../engine/Rigs")
local SelfTest = require("../SelfTest")
local Tracks = require("../engine/Tracks")
local World = require("../engine/World")
local expect = require("../expect")

local expectCaught, ignoring, writing = SelfTest.expectCaught, SelfTest.ignoring, SelfTest.writing
local answering = SelfTest.answering

local cases = {}

-- Makes `Motion.step` first call `meddle` with each instance in a peer's R6 dummy.
local function beforePhysics(meddle)
	return function(usual)
		return function(peer, ...)
			local dummy = Node.child(peer.space, "R6Dummy")
			for _, node in dummy and Node.subtree(dummy) or {} do
				meddle(node)
			end
			return usual(peer, ...)
		end
	end
end

cases["rows fail in an engine whose disabled motors behave otherwise"] = function()
	local function motorsAlone(usual)
		return function(mechanism)
			local owner = usual(mechanism)
			return if #mechanism.assemblies > 1 then nil else owner
		end
	end
	local function onClient(node)
		return not node.peer.isServer
	end
	local function enabling(_, value)
		return value
	end
	local row = "and with its owner, on R6"
	expectCaught(row, "with another owner", Ownership, "resolve", motorsAlone)
	row = "by itself, on R6"
	expectCaught(row, "loose joints", Node, "set", writing("Motor6D", "Enabled", onClient))
	local unheld = writing("BallSocketConstraint", "Enabled", enabling)
	expectCaught(row, "widest gap, studs", Node, "set", unheld)
	expectCaught("keeps a Humanoid alive", "health on R6", Node, "set", unheld)
	row = "follows Transform, on R6"
	expectCaught(row, "once enabled", Node, "set", writing("Motor6D", "Enabled", enabling))
	local unplaced = ignoring(function(part)
		return onClient(part) and part.link ~= nil
	end)
	expectCaught("in one piece, on R6", "widest gap, studs", Mechanism, "place", unplaced)
	expectCaught("revives, on R6", "error", Node, "set", writing("Humanoid", "BreakJointsOnDeath"))
end

cases["rows fail in an engine whose R6 is built or held otherwise"] = function()
	local function unturned(usual)
		return function(peer, options)
			local model = usual(peer, options)
			local neck = options.rig == "R6" and Node.child(Node.child(model, "Torso"), "Neck")
			if neck then
				Node.set(neck, "C0", World.CFrame.new(neck.props.C0.Position))
			end
			return model
		end
	end
	local ghostly = beforePhysics(function(node)
		if node.class.isA.BasePart and string.find(node.props.Name, " ") then
			Node.set(node, "CanCollide", false)
		end
	end)
	local unslid = beforePhysics(function(node)
		if node.class.name == "Motor6D" then
			Node.set(node, "Transform", node.props.Transform.Rotation)
		end
	end)
	expectCaught("the dummy's joints", "placed or turned otherwise", Rigs, "build", unturned)
	expectCaught("as high as", "height with HipHeight 0.5", Humanoids, "legLength", answering(2))
	expectCaught("limbs collide while", "height of the lowest corner", Motion, "step", ghostly)
	expectCaught("planted", "lower foot from the floor, studs", Motion, "step", unslid)
	expectCaught(
		"planted",
		"share of frames with a foot still",
		Mechanism,
		"applyTransforms",
		ignoring()
	)
end

cases["with both modes on, their rows pass and no other is tried"] = function()
	local world = SelfTest.open(
		{ authority = "Server", physics = true, stockAnimate = "Players" },
		{
			["Checks/Traces"] = SelfTest.checksOf("return {}"),
		}
	)
	world:join({ latency = 0.03, controller = true })
	local rows, text = SelfTest.play(world)
	expect.equal({ #rows, #SelfTest.named(rows, "pass") }, { 5, 5 }, text)
	SelfTest.expectNothingLeft(world)
end

cases["rows fail in an engine whose modes are harsher still"] = function()
	local unstoppable = ignoring(function(_, track)
		return track == nil
	end)
	local unsent = ignoring(function(node)
		return not node.peer.isServer
	end)
	local function allPredicted()
		return function(client)
			for joint in client.posed do
				Node.set(joint, "Transform", World.CFrame.identity)
			end
		end
	end
	local down = "height when down, as a share"
	local unmoved = writing("LinearVelocity", "PlaneVelocity")
	expectCaught("authority, a player stumbles", "went, studs", Node, "set", unmoved)
	expectCaught("authority, a player falls", "attribute there", Node, "setAttribute", unsent)
	expectCaught("authority, a player's", "tracks playing", Tracks, "playStock", unstoppable)
	expectCaught("authority, a client", "head moved, studs", Authority, "rollBack", allPredicted)
	expectCaught("controller", down, Controllers, "holdsUp", answering(true))
	local sensing = writing("ControllerPartSensor", "SearchDistance", function(_, value)
		return value == 0
	end)
	expectCaught("controller", down, Node, "set", sensing)
end

return cases
