-- The Animator, which writes its pose over every Transform.

local Classes = require("./Classes")
local Datatypes = require("./Datatypes")
local Humanoids = require("./Humanoids")
local Mechanism = require("./Mechanism")
local Node = require("./Node")
local Stock = require("./Stock")
local Tracks = require("./Tracks")

local Animators = {}

Classes.define("Animator", { defaults = { EvaluationThrottled = false } })

local function writePose(humanoid, pose)
	local root = Humanoids.rootOf(humanoid)
	for joint, part in root and Mechanism.of(root).motors or {} do
		if part.parent == humanoid.parent then
			Node.set(joint, "Transform", pose[joint.props.Name] or Datatypes.CFrame.identity)
		end
	end
end

function Animators.writePoses(peer)
	for _, humanoid in peer.humanoids do
		local pose = Tracks.poseOf(humanoid) or Stock.pose(humanoid)
		local animator = pose and Node.childOfClass(humanoid, "Animator")
		if animator and not animator.props.EvaluationThrottled then
			writePose(humanoid, if type(pose) == "function" then pose(peer.world.now) else pose)
		end
	end
end

return Animators
